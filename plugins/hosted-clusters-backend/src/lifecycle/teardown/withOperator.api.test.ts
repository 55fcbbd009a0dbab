import { setTimeout as sleep } from 'node:timers/promises';
import {
  breakCluster,
  clusterManifests,
  waitFor,
} from 'hosted-clusters-sandbox';
import { TEAM_A } from '../../__testUtils__/callers';
import { HOUR } from '../../__testUtils__/startReplica';
import { useHub } from '../../__testUtils__/useHub';

const hub = useHub({ engine: true });
const asAdministrator = { as: 'administrator' };
const MANAGED = ['cluster.open-cluster-management.io/v1', 'ManagedCluster'];
const OPERATOR_FINALIZER = 'hypershift.openshift.io/finalizer';
const MACHINE_FINALIZER = 'machine.cluster.x-k8s.io';

const namespace = name => hub.admin.find('v1', 'Namespace', name);
const refusal = (status, text) => ({
  status,
  message: expect.stringContaining(text),
});
const messages = async (replica, id, type) =>
  (await replica.timeline(id))
    .filter(event => event.type === type)
    .map(event => event.message);

async function install(replica, name, fields) {
  expect((await replica.create(name, fields)).status).toBe(201);
  await replica.untilPhase(name, 'running');
}

describe("the hub's namespace of a cluster's name", () => {
  it('refuses the name, as a ManagedCluster does, and says to wait for one that is going', async () => {
    const replica = await hub.start();
    await hub.createNamespace('payroll');
    await hub.admin.delete(
      await hub.admin.patch(await hub.createNamespace('going'), {
        metadata: { finalizers: ['example.com/hold'] },
      }),
    );
    await hub.admin.create({
      apiVersion: MANAGED[0],
      kind: MANAGED[1],
      metadata: { name: 'spoke' },
    });
    const spec = { pausedUntil: 'true' };
    for (const name of ['early', 'clusters-late']) {
      await hub.admin.create(clusterManifests(name, { spec })[0]);
    }
    await waitFor(
      () => [...replica.services.fleet.hub('sandbox').entries()].length === 2,
    );

    for (const [name, text] of [
      ['clusters-early', 'HostedCluster clusters/early'],
      ['late', 'HostedCluster clusters/clusters-late'],
      ['payroll', 'namespace payroll'],
      ['hosted-clusters', 'namespace hosted-clusters'],
      ['spoke', 'ManagedCluster spoke'],
      ['going', 'Wait'],
    ]) {
      expect(await replica.create(name)).toMatchObject(refusal(409, text));
    }
  });

  it('keeps a cluster paused when it appears during the creation', async () => {
    const replica = await hub.start();
    const { client } = replica.services.fleet.hub('sandbox');
    const create = client.create.bind(client);
    client.create = async (object, options) => {
      if (object.kind === 'NodePool' && !options?.dryRun) {
        await hub.createNamespace('late');
      }
      return create(object, options);
    };

    expect(await replica.create('late')).toMatchObject(
      refusal(409, 'namespace late'),
    );
    expect((await hub.hostedCluster('late')).spec.pausedUntil).toBe('true');
  });

  it("goes with the cluster when it is the engine's own", async () => {
    const replica = await hub.start();
    await install(replica, 'plain');
    await waitFor(() => namespace('plain').then(Boolean));
    await replica.pass();
    expect((await replica.get('plain')).rootFinding).toBeUndefined();

    expect((await replica.api('DELETE /clusters/plain')).status).toBe(202);

    await replica.untilGone('plain');
    await waitFor(async () => !(await namespace('plain')));
    expect(await messages(replica, 'plain', 'leak')).toEqual([]);
  });

  it('is a finding when it is older than the cluster, and holds off deletion and expiry until it is settled', async () => {
    const books = await hub.createNamespace('books');
    // The hub's times are whole seconds.
    await sleep(1000);
    const annotations = {
      'hosted-clusters/id': 'books',
      'hosted-clusters/owner': TEAM_A,
      'hosted-clusters/profile': 'dev',
      'hosted-clusters/expires-at': new Date(Date.now() + HOUR).toISOString(),
    };
    for (const object of clusterManifests('books', { annotations })) {
      await hub.admin.create(object);
    }
    await waitFor(() => hub.admin.find(...MANAGED, 'books').then(Boolean));
    const replica = await hub.start();

    await replica.until(async () =>
      expect((await replica.get('books')).rootFinding?.cause).toBe(
        'namespace-taken',
      ),
    );
    expect(await replica.api('DELETE /clusters/books')).toMatchObject(
      refusal(409, 'namespace books'),
    );
    for (const hours of [2, 2, 2]) {
      replica.clock.advance(hours * HOUR);
      await replica.pass();
    }
    expect((await replica.get('books')).phase).not.toBe('deleting');

    await hub.admin.patch(books, {
      metadata: {
        annotations: { 'open-cluster-management.io/retain-namespace': '' },
      },
    });
    await replica.until(async () => {
      replica.clock.advance(HOUR);
      return (await replica.api('GET /clusters/books')).status === 404;
    });
    expect((await namespace('books')).status.phase).toBe('Active');
  });
});

it('records a leak on a release that only logs it, and holds the set', async () => {
  const replica = await hub.start();
  await install(replica, 'leaky', { profile: 'cloud' });
  await breakCluster(hub.admin, 'leaky', 'cloud-cleanup-abandoned');

  await replica.api('DELETE /clusters/leaky');
  await replica.untilGone('leaky');

  expect(await messages(replica, 'leaky', 'leak')).toEqual([
    expect.stringContaining('loadbalancers'),
  ]);
  expect(await messages(replica, 'leaky', 'deleted')).toEqual([
    expect.stringContaining('Cloud resources may be left'),
  ]);
  const sets = await replica.api('GET /infrastructure', undefined, {
    as: 'administrator',
  });
  expect(sets.body.items.filter(set => set.state !== 'free')).toMatchObject([
    { state: 'held', cluster: 'leaky', hubs: ['sandbox'] },
  ]);
});

describe('a set', () => {
  const held = async replica =>
    (
      await replica.api('GET /infrastructure', undefined, asAdministrator)
    ).body.items.filter(set => set.state === 'held');

  async function leak(replica, name) {
    await breakCluster(hub.admin, name, 'cloud-cleanup-abandoned');
    await replica.api(`DELETE /clusters/${name}`);
    await replica.untilGone(name);
  }
  async function clearHolds(replica) {
    for (const { profile, name } of await held(replica)) {
      const route = `DELETE /infrastructure/${profile}/${name}/hold`;
      await replica.api(route, undefined, asAdministrator);
    }
  }

  it('is held after the leak of a cluster that has no record of it', async () => {
    const replica = await hub.start();
    await install(replica, 'theirs', { profile: 'cloud', workers: 1 });
    await hub.annotate('theirs', { 'hosted-clusters/infrastructure': null });
    await replica.stop();
    const next = await hub.start();

    await leak(next, 'theirs');

    expect(await held(next)).toContainEqual(
      expect.objectContaining({ cluster: 'theirs' }),
    );
    await clearHolds(next);
  });

  it('is held again after a leak that follows a forced finalizer and a cleared hold', async () => {
    const replica = await hub.start();
    const pools = { extra: { workers: 1 } };
    await install(replica, 'twice', { profile: 'cloud', workers: 1, pools });
    const machine = await waitFor(async () => {
      const machines = await hub.admin.list(
        'cluster.x-k8s.io/v1beta1',
        'Machine',
        { namespace: 'clusters-twice' },
      );
      return (
        machines.find(({ metadata }) => /twice-extra/.test(metadata.name)) ??
        false
      );
    });
    await hub.admin.patch(machine, {
      metadata: { finalizers: ['example.com/hold'] },
    });
    await replica.api('PATCH /clusters/twice', { pools: { extra: null } });
    await replica.api(
      'POST /clusters/twice/force-finalizer',
      { finalizer: OPERATOR_FINALIZER, confirm: true },
      asAdministrator,
    );
    expect(await messages(replica, 'twice', 'leak')).toHaveLength(1);
    await clearHolds(replica);
    await hub.admin.patch(machine, { metadata: { finalizers: [] } });

    await leak(replica, 'twice');

    expect(await held(replica)).toMatchObject([{ cluster: 'twice' }]);
    await clearHolds(replica);
  });
});

it('learns of a leak that happened while no backend ran', async () => {
  const first = await hub.start();
  await install(first, 'unseen');
  await breakCluster(hub.admin, 'unseen', 'cloud-cleanup-abandoned');
  await first.api('DELETE /clusters/unseen');
  await first.stop();
  await waitFor(async () => {
    const cluster = await hub.hostedCluster('unseen');
    return !cluster || /HostedClusterDestroyed/.test(JSON.stringify(cluster));
  });

  const replica = await hub.start({ knex: first.knex });
  await replica.untilGone('unseen');

  expect(await messages(replica, 'unseen', 'leak')).toHaveLength(1);
});

describe('a drain that is blocked', () => {
  const finalizers = async (replica, name, options = asAdministrator) =>
    replica.api(`GET /clusters/${name}/finalizers`, undefined, options);
  const force = (replica, name, body) =>
    replica.api(
      `POST /clusters/${name}/force-finalizer`,
      { ...body, confirm: true },
      asAdministrator,
    );

  async function block(replica, name) {
    await install(replica, name, { workers: 1 });
    await breakCluster(hub.admin, name, 'drain');
    await replica.api(`DELETE /clusters/${name}`);
    return waitFor(async () => {
      const [machine] = await hub.admin.list(
        'cluster.x-k8s.io/v1beta1',
        'Machine',
        { namespace: `clusters-${name}` },
      );
      return machine.status.phase === 'Deleting' && machine;
    });
  }

  it("ends when the Machine's finalizer is forced, which is offered first", async () => {
    const replica = await hub.start();
    const machine = await block(replica, 'stuck');

    expect((await finalizers(replica, 'stuck')).body.items).toMatchObject([
      { finalizer: MACHINE_FINALIZER, objects: [machine.metadata.name] },
      { finalizer: OPERATOR_FINALIZER, kind: 'NodePool' },
      { finalizer: OPERATOR_FINALIZER, kind: 'HostedCluster' },
    ]);
    expect((await finalizers(replica, 'stuck', {})).status).toBe(403);
    await force(replica, 'stuck', { finalizer: MACHINE_FINALIZER });

    await replica.untilGone('stuck');
    expect(await namespace('clusters-stuck')).toBeUndefined();
  });

  it("leaves the namespace when HyperShift's finalizer is forced, and the timeline says so", async () => {
    const replica = await hub.start();
    await block(replica, 'forced');

    await force(replica, 'forced', { finalizer: OPERATOR_FINALIZER });
    await replica.untilGone('forced');

    const [ending] = await messages(replica, 'forced', 'deleted');
    expect(ending).toContain('Namespace clusters-forced');
    expect(ending).not.toMatch(/complete|name (is|and quota are) free/);
    expect((await replica.create('forced')).status).toBe(409);
  });

  it("ends by itself after the pool's drain timeout", async () => {
    const replica = await hub.start();
    await block(replica, 'patient');

    await hub.admin.patch(await hub.nodePool('patient'), {
      spec: { nodeDrainTimeout: '1s' },
    });

    await replica.untilGone('patient');
    expect(await hub.objectsOf('patient')).toEqual([]);
  });
});
