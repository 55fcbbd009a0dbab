import type { Check, CheckResult } from '../Check';

const OPTIONAL_APIS = [
  {
    group: 'route.openshift.io',
    without:
      'OAuth, Konnectivity and Ignition cannot be published through Routes',
    fix: "Use an OpenShift hub, or publish through node ports in the profile's patch.",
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

export const checkOptionalApis: Check = ({ apiGroups }) =>
  OPTIONAL_APIS.map(({ group, without, fix }): CheckResult =>
    apiGroups.includes(group)
      ? { title: 'Optional API', result: 'ok', message: `${group} is served.` }
      : {
          title: 'Optional API',
          result: 'info',
          message: `${group} is not served, so ${without}.`,
          fix,
        },
  );
