import {
  ANNOTATIONS,
  builtInPlatforms,
  encodeAccessTerms,
  profilesSchema,
  recordOfLive,
  type HostedCluster,
  type NodePool,
} from 'backstage-plugin-hosted-clusters-node/internal';
import { hubObjects, type KubeObject } from 'hosted-clusters-sandbox';
import { configFor } from './configFor';

const hub = { name: 'hub', operatorNamespace: 'hypershift', tenants: [] };
const [profile] = profilesSchema({
  hubNames: [hub.name],
  platforms: builtInPlatforms,
}).parse(configFor([hub]).profiles);
const [platform] = builtInPlatforms.filter(
  ({ type }) => type === profile.platform,
);
const sharedPullSecret = Object(
  hubObjects().find(
    ({ metadata }) => metadata.name === profile.pullSecret?.name,
  ),
).data;

/** Adds the record of access terms and of what was applied, which the portal writes at a creation. Without it, the backend would write it to every cluster. */
export function withRecord(
  hostedCluster: KubeObject,
  nodePool: KubeObject,
): KubeObject {
  const { metadata } = hostedCluster;
  const { spec } = hostedCluster as HostedCluster;
  const applied = recordOfLive({
    hostedCluster: hostedCluster as HostedCluster,
    pools: [nodePool as NodePool],
    profile,
    platform,
    hub,
    now: new Date(),
    contents: { [`Secret/${spec?.pullSecret?.name}`]: sharedPullSecret },
    sharedPullSecret,
  });
  const annotations = {
    ...metadata.annotations,
    [ANNOTATIONS.access]: encodeAccessTerms(profile.access),
    [ANNOTATIONS.applied]: JSON.stringify(applied),
  };
  return { ...hostedCluster, metadata: { ...metadata, annotations } };
}
