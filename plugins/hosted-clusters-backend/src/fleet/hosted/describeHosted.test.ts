import { readRecord } from 'backstage-plugin-hosted-clusters-node/internal';
import { describeHosted } from './describeHosted';

const EXPIRY = '2026-01-01T00:00:00.000Z';

it.each([
  ['an expiry for a cluster with an owner', 'group:default/team-a', EXPIRY],
  ['no expiry for a cluster without an owner', undefined, undefined],
])('shows %s', (_, owner, expiresAt) => {
  const annotations = {
    'hosted-clusters/id': 'shop',
    'hosted-clusters/profile': 'dev',
    'hosted-clusters/expires-at': EXPIRY,
    ...(owner && { 'hosted-clusters/owner': owner }),
  };
  const hostedCluster = {
    metadata: { name: 'shop', namespace: 'clusters', annotations },
  };

  expect(
    describeHosted({
      hub: 'east',
      hostedCluster,
      nodePools: [],
      record: readRecord(hostedCluster),
      profileMissing: false,
      ours: true,
    }),
  ).toMatchObject({ profile: 'dev', owner, expiresAt });
});
