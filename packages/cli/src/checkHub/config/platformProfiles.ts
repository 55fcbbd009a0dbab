import { valueOf } from '../HubReader';
import type { HubSurvey } from '../HubSurvey';
import { indented, listItem, scalar } from './yamlLines';

function nodeAddress({ nodes }: HubSurvey): string {
  const address = valueOf(nodes)
    ?.flatMap(({ status }) => status?.addresses ?? [])
    .find(({ type }) => type === 'InternalIP')?.address;
  return `${scalar(address ?? '192.0.2.1')} # EDIT: where workers and users reach the hub's node ports.`;
}

function infrastructureLines(survey: HubSurvey, name: string): string[] {
  const apps = valueOf(survey.ingressController)?.status?.domain;
  const domain = apps?.replace(/^apps\./, '') ?? 'example.com';
  return [
    'infrastructure: # One set for each cluster that may exist at a time.',
    ...indented(
      listItem([
        `name: ${name}`,
        `baseDomain: ${scalar(domain)} # EDIT: *.apps.${name} under it must lead to the workers.`,
        `apiAddress: ${nodeAddress(survey)}`,
      ]),
    ),
  ];
}

function kubeVirtProfile(survey: HubSurvey): string[] {
  const { apiGroups, services } = survey;
  const hasLoadBalancers =
    apiGroups.includes('metallb.io') ||
    (valueOf(services)?.some(
      ({ status }) => status?.loadBalancer?.ingress?.length,
    ) ??
      true);
  return [
    'name: virtual',
    'platform: KubeVirt',
    ...(hasLoadBalancers && apiGroups.includes('route.openshift.io')
      ? []
      : ['platformSettings:', `  nodePortAddress: ${nodeAddress(survey)}`]),
  ];
}

/** The lines that differ by platform, of a profile for each platform that the hub has workers for. */
export function platformProfiles(survey: HubSurvey): string[][] {
  const profiles: string[][] = [];
  if (survey.apiGroups.includes('kubevirt.io')) {
    profiles.push(kubeVirtProfile(survey));
  }
  const agentNamespace = valueOf(survey.agents)?.[0]?.metadata.namespace;
  if (agentNamespace) {
    profiles.push([
      'name: metal',
      'platform: Agent',
      'platformSettings:',
      `  agentNamespace: ${scalar(agentNamespace)}`,
      ...infrastructureLines(survey, 'metal-1'),
    ]);
  }
  if (profiles.length === 0) {
    profiles.push([
      'name: manual',
      'platform: None # You boot its workers. For AWS or Azure, see docs/configuration.md.',
      ...infrastructureLines(survey, 'manual-1'),
    ]);
  }
  return profiles;
}
