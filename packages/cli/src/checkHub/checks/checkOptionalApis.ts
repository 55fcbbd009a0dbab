import type { Check, CheckResult } from '../Check';

const OPTIONAL_APIS = [
  {
    group: 'route.openshift.io',
    without:
      'OAuth, Konnectivity and Ignition cannot be published through Routes',
    fix: 'Use an OpenShift hub, or node ports: platformSettings.nodePortAddress on KubeVirt. Agent and None use them anyway.',
  },
  {
    group: 'kubevirt.io',
    without: 'KubeVirt workers cannot run on this hub',
    fix: 'Install OpenShift Virtualization, if you want them.',
  },
  {
    group: 'agent-install.openshift.io',
    without: 'the Agent platform cannot be used',
    fix: 'Enable the assisted service of the multicluster engine, if you want it.',
  },
  {
    group: 'hive.openshift.io',
    without: 'there are no ClusterImageSets',
    fix: 'List the versions in each profile.',
  },
  {
    group: 'cluster.open-cluster-management.io',
    without: 'clusters are not imported as ManagedClusters',
    fix: 'Nothing in the portal needs that. The multicluster engine adds it.',
  },
];

const title = 'Optional APIs';

export const checkOptionalApis: Check = ({ apiGroups }) => {
  const served = OPTIONAL_APIS.map(({ group }) => group).filter(group =>
    apiGroups.includes(group),
  );
  const results = OPTIONAL_APIS.filter(
    ({ group }) => !served.includes(group),
  ).map(({ group, without, fix }): CheckResult => ({
    title,
    result: 'info',
    message: `${group} is not served, so ${without}.`,
    fix,
  }));
  return served.length > 0
    ? [
        { title, result: 'ok', message: `Served: ${served.join(', ')}.` },
        ...results,
      ]
    : results;
};
