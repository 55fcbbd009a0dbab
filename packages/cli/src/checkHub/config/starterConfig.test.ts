import {
  builtInPlatforms,
  profilesSchema,
} from 'backstage-plugin-hosted-clusters-node/internal';
import { load } from 'js-yaml';
import { hubSurvey, imageSet, node } from '../../__testUtils__/hubSurvey';
import { starterConfig } from './starterConfig';

const WAY_IN = { kubeconfig: '/keys/hub', context: 'admin' };
const read = (changes, wayIn = WAY_IN) =>
  load(starterConfig(hubSurvey(changes), wayIn)).hostedClusters;

/** As the backend parses them, which throws on any fault. */
function profilesFor(changes) {
  const { hubs, profiles } = read(changes);
  return profilesSchema({
    hubNames: hubs.map(hub => hub.name),
    platforms: builtInPlatforms,
  }).parse(profiles);
}

const running = image => ({ metadata: {}, spec: { release: { image } } });

describe('starterConfig', () => {
  it("offers KubeVirt and the hub's ClusterImageSets on a ready hub", () => {
    const [profile, ...others] = profilesFor();
    expect(others).toEqual([]);
    expect(profile).toMatchObject({
      platform: 'KubeVirt',
      availability: 'HighlyAvailable',
      clusterImageSets: { matchLabels: { visible: 'true' } },
    });
    expect(profile.platformSettings.nodePortAddress).toBeUndefined();
    expect(profile.patch).toEqual({});
  });

  it('adds a profile for Agents, in their namespace', () => {
    expect(
      profilesFor({ agents: [{ metadata: { namespace: 'hosts' } }] })[1],
    ).toMatchObject({
      platform: 'Agent',
      platformSettings: { agentNamespace: 'hosts' },
      infrastructure: [
        { baseDomain: 'hub.example.com', apiAddress: '192.0.2.7' },
      ],
    });
  });

  it('fits a hub of one node, with no load balancer and no default class', () => {
    const [profile] = profilesFor({
      nodes: [node()],
      services: [],
      storageClasses: [{ metadata: { name: 'lvm' } }],
    });
    expect(profile).toMatchObject({
      availability: 'SingleReplica',
      platformSettings: { nodePortAddress: '192.0.2.7' },
    });
    expect(profile.patch.hostedCluster.spec.etcd.managed.storage).toEqual({
      persistentVolume: { storageClassName: 'lvm' },
    });
  });

  it.each([
    [
      "what the hub's clusters run",
      ['4.18.3-multi', '4.18.3-multi', '4.12.1-multi', '4.19.1-aarch64'],
      ['4.18.3'],
    ],
    ['a supported minor', [], ['4.19.0']],
  ])(
    'falls back on %s when no ClusterImageSet will do',
    (_, tags, versions) => {
      const [profile] = profilesFor({
        imageSets: [
          imageSet('4.19.2-multi', 'false'),
          imageSet('4.12.0-multi'),
        ],
        hostedClusters: tags.map(tag =>
          running(`registry.example.com/release:${tag}`),
        ),
      });
      expect(profile.versions.map(({ version }) => version)).toEqual(versions);
    },
  );

  it('loads even when nothing could be read', () => {
    const hidden = Object.entries(hubSurvey())
      .filter(([, value]) => typeof value !== 'string')
      .map(([key]) => [key, 'hidden']);
    expect(
      profilesFor({ ...Object.fromEntries(hidden), apiGroups: [], grants: [] }),
    ).toMatchObject([{ platform: 'None' }]);
  });

  it('keeps odd names as they are, also from substitution', () => {
    const wayIn = { kubeconfig: '/my #keys/${HOME}: x', context: '1.10' };
    expect(read({ namespace: 'true' }, wayIn)).toMatchObject({
      hubs: [{ kubeconfig: '/my #keys/$${HOME}: x', context: '1.10' }],
      profiles: [{ namespace: 'true' }],
    });
  });
});
