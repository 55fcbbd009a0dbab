import { isDefaultClass } from 'backstage-plugin-hosted-clusters-node/internal';
import { valueOf } from '../HubReader';
import type { HubSurvey } from '../HubSurvey';
import { NODES_FOR_HIGH_AVAILABILITY, usableNodes } from '../usableNodes';
import { platformProfiles } from './platformProfiles';
import { versionLines } from './versionLines';
import { indented, listItem, scalar } from './yamlLines';

const HUB = 'hub';

interface WayIn {
  kubeconfig: string;
  context: string;
}

function hubLines(survey: HubSurvey, { kubeconfig, context }: WayIn): string[] {
  const mayManage = survey.grants
    .filter(
      ({ file }) => file === 'manage.yaml' || file === 'manage-namespace.yaml',
    )
    .every(({ missing }) => missing.length === 0);
  return [
    `name: ${HUB}`,
    `kubeconfig: ${scalar(kubeconfig)}`,
    `context: ${scalar(context)}`,
    `operatorNamespace: ${scalar(survey.operatorNamespace)}`,
    ...(mayManage
      ? []
      : ['viewOnly: true # Remove this once the user may manage clusters.']),
  ];
}

function storageLines(survey: HubSurvey): string[] {
  const classes = valueOf(survey.storageClasses) ?? [];
  if (classes.length === 0 || classes.some(isDefaultClass)) {
    return [];
  }
  return [
    'patch',
    'hostedCluster',
    'spec',
    'etcd',
    'managed',
    'storage',
    'persistentVolume',
  ].reduceRight(
    (inner, key) => [`${key}:`, ...indented(inner)],
    [
      `storageClassName: ${scalar(classes[0].metadata.name)} # EDIT: a class that suits etcd.`,
    ],
  );
}

function commonProfileLines(survey: HubSurvey): string[] {
  const isSmall =
    (usableNodes(survey) ?? Infinity) < NODES_FOR_HIGH_AVAILABILITY;
  return [
    `hubs: [${HUB}]`,
    `namespace: ${scalar(survey.namespace)}`,
    'pullSecret: shared-pull-secret # A Secret that you put in that namespace.',
    ...versionLines(survey),
    ...(isSmall ? ['availability: SingleReplica'] : []),
    'defaults: { workers: 2, lifetime: 8h }',
    'limits: { workers: 6, lifetime: 7d }',
    ...storageLines(survey),
  ];
}

/** A `hostedClusters` config that fits the hub, as YAML. It holds no credential, and marks each guess with EDIT. */
export function starterConfig(survey: HubSurvey, wayIn: WayIn): string {
  const profiles = platformProfiles(survey).flatMap(lines =>
    listItem([...lines, ...commonProfileLines(survey)]),
  );
  return [
    'hostedClusters:',
    ...indented([
      'hubs:',
      ...indented(listItem(hubLines(survey, wayIn))),
      'profiles:',
      ...indented(profiles),
    ]),
    '',
  ].join('\n');
}
