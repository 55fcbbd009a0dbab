import { agent, finding, hubFacts, preflight } from './__testUtils__/preflight';
import { checkScale } from './checkScale';

function scale(workers, options, facts = {}) {
  const { profile, hostedCluster, nodePool } = preflight(options).input;
  const hub = hubFacts({
    tenants: [{ hostedCluster, nodePools: [nodePool] }],
    ...facts,
  });
  return checkScale({ profile, hub, hostedCluster, nodePool, workers });
}

const own = agent({ boundTo: 'clusters-shop' });

it.each([
  [
    "the profile's limit",
    3,
    { profile: { limits: { workers: 3 } } },
    {},
    /at most 3 workers/,
  ],
  [
    'the free Agents and its own',
    3,
    { profile: { platform: 'Agent' } },
    { agents: [own, own, agent()] },
    /2 more Agents/,
  ],
  [
    'the cluster network',
    4,
    {
      profile: { platform: 'None' },
      request: { network: { clusterCidr: '10.132.0.0/21' } },
    },
    {},
    /room for 4/,
  ],
  ["the hub's memory", 7, { request: { memory: '100Gi' } }, {}, /768Gi in all/],
])(
  'lets a pool grow up to %s and no further',
  (_, most, options, facts, message) => {
    expect(scale(most, options, facts)).toEqual([]);
    expect(scale(most + 1, options, facts)).toEqual([
      finding('error', 'workers', message),
    ]);
  },
);

it('lets a pool shrink that is above a limit which has since been lowered', () => {
  expect(
    scale(4, { request: { workers: 5 }, profile: { limits: { workers: 3 } } }),
  ).toEqual([]);
});
