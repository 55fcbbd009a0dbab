import { diagnose } from 'backstage-plugin-hosted-clusters-node/internal';
import { errorFromNetwork, tooSlow } from '../../kube/errorFromNetwork';
import { errorFromStatus } from '../../kube/errorFromStatus';
import { EvidenceSource } from './EvidenceSource';
import { HealthChecker } from './HealthChecker';

const LONG_AGO = '2020-01-01T00:00:00Z';
const metadata = name => ({
  name,
  namespace: 'hypershift',
  creationTimestamp: LONG_AGO,
});

const operator = available => ({
  apiVersion: 'apps/v1',
  kind: 'Deployment',
  metadata: metadata('operator'),
  spec: { replicas: 1 },
  status: {
    availableReplicas: available ? 1 : 0,
    conditions: [
      {
        type: 'Available',
        status: available ? 'True' : 'False',
        lastTransitionTime: LONG_AGO,
      },
    ],
  },
});
const crashed = {
  apiVersion: 'v1',
  kind: 'Pod',
  metadata: metadata('operator-1'),
  status: {
    containerStatuses: [{ name: 'operator', lastState: { terminated: {} } }],
  },
};

/** `failureOf` gives the error of a list that is to fail. */
function hubChecker() {
  let now;
  const source = new EvidenceSource({
    discovery: { groups: async () => [] },
    logs: async () => 'panic',
    async *pages({ kind }, { fieldSelector }) {
      const failure = now.failureOf(`${kind} ${fieldSelector}`);
      if (failure) {
        throw failure;
      }
      yield { items: now.objects.filter(object => object.kind === kind) };
    },
  });
  const checker = new HealthChecker(
    {
      pacer: { add() {} },
      queue: { add() {} },
      now: () => new Date(),
      diagnose: snapshot => diagnose(snapshot, new Date()),
    },
    {
      evidencePlan: () => ({
        kind: 'hub',
        management: source,
        namespaces: { operator: 'hypershift' },
      }),
    },
  );
  return async (objects, failureOf = () => undefined) => {
    now = { objects, failureOf };
    await checker.gather();
    checker.assess({ kind: 'hub', management: [] }, 'running');
    return checker.inspect();
  };
}

const answered = code => errorFromStatus('Hub', { code });
const timedOut = errorFromNetwork('Hub', tooSlow());

it.each([
  ['is throttled', answered(429)],
  ['answers 503', answered(503)],
  ['times out', timedOut],
])('sees a new fault while another list %s', async (_, error) => {
  const look = hubChecker();
  expect((await look([operator(true)])).health.status).toBe('healthy');

  const { health } = await look(
    [operator(false)],
    list => list.includes('MultiClusterEngine') && error,
  );

  expect(health.status).toBe('degraded');
  expect(health.unseen).toEqual([expect.stringContaining(error.message)]);
});

it('keeps objects and logs for as long as their own list fails', async () => {
  const look = hubChecker();
  const { snapshot } = await look([crashed, operator(false)]);
  const { management, logs } = snapshot;
  expect(logs).toHaveLength(1);
  const failing = kind => list => list.startsWith(kind) && answered(503);

  expect((await look([], () => timedOut)).snapshot).toMatchObject({
    management,
    logs,
  });
  expect((await look([], failing('Pod'))).snapshot).toMatchObject({
    management: [{ kind: 'Pod' }],
    logs,
  });
  expect((await look([], failing('Event'))).snapshot).toMatchObject({
    management: [],
    logs: [],
  });
});
