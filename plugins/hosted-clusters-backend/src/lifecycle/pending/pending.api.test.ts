import { waitFor } from 'hosted-clusters-sandbox';
import { TEAM_A, TEAM_B } from '../../__testUtils__/callers';
import { demoProfiles } from '../../__testUtils__/demoProfiles';
import { failAtWrite } from '../../__testUtils__/failAtWrite';
import { createClock, HOUR, MINUTE } from '../../__testUtils__/startReplica';
import { profilesWith, useRequests } from './__testUtils__/useRequests';
import { RequestQueue } from './RequestQueue';

const hub = useRequests();
const queue = true;
const asStranger = { as: 'stranger' };
const PASSWORD = 'hunter2-of-the-proxy';
const proxy = { httpsProxy: `http://me:${PASSWORD}@proxy.example.com:3128` };
const profiles = profilesWith({ pr: {}, guarded: { approvers: [TEAM_B] } });
const guarded = { profile: 'guarded' };

const start = (config = {}, rest = {}) =>
  hub.start({ config: { profiles, ...config }, ...rest });
const phases = (replica, ...ids) =>
  Promise.all(ids.map(async id => (await replica.get(id)).phase));
const decide = (replica, id, body, as = 'stranger') =>
  replica.api(`POST /clusters/${id}/approval`, body, { as });
const told = replica =>
  replica.notifications.map(({ recipients, payload }) => [
    [recipients.entityRef].flat().join(),
    payload.title,
  ]);
const untilStarted = (replica, id) =>
  replica.until(async () => {
    expect((await replica.get(id)).phase).toBe('provisioning');
    expect(await hub.objectsOf(id)).not.toContain(`Secret/${id}.request`);
  });

describe('the queue', () => {
  it('starts requests in order as quota comes free, and holds up no other owner or profile', async () => {
    const replica = await start({
      quotas: {
        default: { workers: 6 },
        owners: [{ owner: TEAM_A, profile: 'pr', clusters: 1 }],
      },
    });
    const create = async (name, fields, options) =>
      (await replica.create(name, { queue, ...fields }, options)).status;

    expect(await create('pr-1', { profile: 'pr', workers: 1 })).toBe(201);
    expect(await create('pr-2', { profile: 'pr', workers: 1 })).toBe(202);
    expect(await create('first', { workers: 4 })).toBe(201);
    expect(await create('big', { workers: 5, lifetime: '2h' })).toBe(202);
    expect(await create('small', { workers: 1 })).toBe(202);
    expect(await create('theirs', { owner: TEAM_B }, asStranger)).toBe(201);
    await replica.pass();

    const small = await replica.get('small');
    expect(small).toMatchObject({
      phase: 'pending',
      pending: { place: 2, uses: { workers: 1 } },
      waitingFor: [{ object: `Quota of ${TEAM_A}` }],
    });
    expect((await replica.get('pr-2')).pending.place).toBe(1);
    expect(await replica.create('pr-3', { profile: 'pr' })).toMatchObject({
      status: 403,
      message: expect.stringContaining('1 cluster with profile pr'),
    });
    expect(await replica.create('late', { workers: 1 })).toMatchObject({
      status: 403,
      message: expect.stringContaining('requests that have waited'),
    });
    expect((await replica.api(`GET /quota?owner=team-a`)).body).toMatchObject({
      used: { clusters: 2, workers: 5 },
      profiles: [{ profile: 'pr', used: { clusters: 1 } }],
    });
    expect(replica.gauge('pending')).toContainEqual({
      profile: 'dev',
      kind: 'creation',
      waits_for: 'room',
      value: 2,
    });
    expect(
      replica.services.fleet.catalogFeed().items.map(({ id }) => id),
    ).not.toContain('small');

    const { uid } = await replica.get('big');
    replica.clock.advance(HOUR);
    await replica.api('DELETE /clusters/first');
    await untilStarted(replica, 'big');

    const big = await replica.get('big');
    expect(big.requestUid).toBe(uid);
    expect(Date.parse(big.expiresAt) - replica.clock.now()).toBeGreaterThan(
      110 * MINUTE,
    );
    expect(await phases(replica, 'small', 'pr-2')).toEqual([
      'pending',
      'pending',
    ]);
    expect((await replica.get('small')).pending.place).toBe(1);
    expect((await replica.timeline('big')).slice(-2)).toMatchObject([
      { type: 'created' },
      { type: 'requested' },
    ]);
    await replica.api(`DELETE /clusters/big?uid=${uid}`);
    await untilStarted(replica, 'small');
  });

  it('waits for room on the hub and for a free set, which no newcomer takes first', async () => {
    const metal = demoProfiles().find(({ name }) => name === 'metal');
    const replica = await start({
      hubs: [{ ...hub.sandbox.config.hubs[0], maxClusters: 2 }],
      profiles: [
        ...profiles.filter(one => one !== metal),
        { ...metal, infrastructure: metal.infrastructure.slice(0, 1) },
      ],
    });
    const onMetal = { profile: 'metal', workers: 1 };
    await replica.create('rack', onMetal);
    await replica.create('plain');

    const waits = [
      await replica.create('next-rack', { ...onMetal, queue }),
      await replica.create('next', { queue }),
    ].map(({ body }) => body.waitingFor[0].object);
    expect(waits).toEqual([
      'Infrastructure of profile metal',
      'Room on hub sandbox',
    ]);

    // Without a pass, so that the room is free and the queue has not taken it.
    await replica.api('DELETE /clusters/rack');
    await waitFor(
      async () => (await replica.api('GET /clusters/rack')).status === 404,
    );
    expect(await replica.create('newcomer')).toMatchObject({
      status: 403,
      message: expect.stringContaining('requests that have waited'),
    });
    await untilStarted(replica, 'next-rack');
    expect((await replica.get('next-rack')).infrastructure).toBe('rack-1');
    expect(await phases(replica, 'next')).toEqual(['pending']);
  });

  it('refuses what waiting cannot mend, and holds the name of what waits', async () => {
    const replica = await start({
      quotas: { default: { clusters: 1, workers: 4 } },
      queue: { limit: 1, timeout: '2h' },
    });
    const once = { headers: { 'idempotency-key': 'once' } };
    await replica.create('first');
    const refusal = async (name, fields) => {
      const { status, message } = await replica.create(name, fields);
      return `${status} ${message}`;
    };

    expect(await refusal('huge', { queue, workers: 5 })).toMatch(
      /^403.*waiting would not help/,
    );
    expect(await refusal('bad', { queue, version: '3' })).toMatch(
      /^400 version/,
    );
    expect(await refusal('bad', { queue: 'perhaps' })).toMatch(/^400 queue/);
    const request = { name: 'next', owner: TEAM_A, profile: 'dev', queue };
    expect((await replica.api('POST /preflight', request)).body).toMatchObject({
      ok: true,
      findings: expect.arrayContaining([
        expect.objectContaining({ field: 'queue', severity: 'info' }),
      ]),
    });
    const { body } = await replica.create('next', { queue }, once);
    expect(await replica.create('next', { queue }, once)).toMatchObject({
      status: 202,
      body: { uid: body.uid },
    });
    expect(await refusal('next', { queue })).toMatch(/^409.*pending request/);
    expect(await refusal('last', { queue })).toMatch(/^403 The queue is full/);
    for (const route of [
      'PATCH /clusters/next',
      'POST /clusters/next/kubeconfig',
    ]) {
      expect(await replica.api(route, {})).toMatchObject({
        status: 409,
        message: expect.stringContaining('is pending'),
      });
    }

    const withdraw = async options =>
      (await replica.api('DELETE /clusters/next', undefined, options)).status;
    expect(await withdraw(asStranger)).toBe(403);
    expect([await withdraw(), await withdraw()]).toEqual([202, 202]);
    expect(await hub.secrets()).toEqual([]);
    expect((await replica.create('next', { queue })).status).toBe(202);

    replica.clock.advance(2 * HOUR);
    await replica.untilGone('next');
    expect((await replica.timeline('next'))[0].message).toMatch(
      /given up.*Quota of/,
    );
    expect(told(replica)).toContainEqual([
      'user:default/owner',
      'The request for cluster next was given up',
    ]);
  });

  it('gives a name to one of many who ask two backends at once', async () => {
    const one = await start();
    const other = await start({}, { knex: one.knex });

    const replies = await Promise.all(
      [one, other, one, other].map((replica, index) =>
        replica.create('contested', index < 3 ? guarded : {}),
      ),
    );

    expect(replies.filter(({ status }) => status === 409)).toHaveLength(3);
    expect(replies.filter(({ status }) => status < 300)).toHaveLength(1);
  });
});

describe('approvals', () => {
  it('holds a request, with its secrets, through the loss of the database, and makes what was approved', async () => {
    const before = await start();
    const asked = await before.create('web', {
      ...guarded,
      proxy,
      reason: ' Load\n test ',
    });
    await before.pass();
    expect(asked).toMatchObject({
      status: 202,
      body: { pending: { approvers: [TEAM_B], reason: 'Load test' } },
    });
    expect(before.notifications[0].payload.description).toMatch(
      /2 workers with 4 cores and 16Gi.*Load test/,
    );
    expect(await hub.hostedCluster('web')).toBeUndefined();
    await before.stop();

    const defaults = { workers: 5, cores: 2, memory: '8Gi' };
    const replica = await start({
      profiles: profilesWith({ guarded: { approvers: [TEAM_B], defaults } }),
    });
    const listed = async as =>
      (await replica.api('GET /pending', undefined, { as })).body.items;
    expect((await replica.create('web')).status).toBe(409);
    expect(await listed('stranger')).toMatchObject([
      { cluster: { id: 'web' }, mayDecide: true, mayWithdraw: false },
    ]);
    expect(await listed('owner')).toMatchObject([
      { mayDecide: false, mayWithdraw: true },
    ]);
    expect(await listed('administrator')).toEqual([]);

    const yes = { approved: true, reason: 'Go on' };
    for (const as of ['owner', 'pipeline', 'service', 'administrator']) {
      expect((await decide(replica, 'web', yes, as)).status).toBe(403);
    }
    expect((await decide(replica, 'web', {})).message).toMatch(/^approved:/);
    const decisions = await Promise.all(
      [yes, yes].map(body => decide(replica, 'web', body)),
    );
    expect(decisions.map(({ status }) => status).sort()).toEqual([200, 409]);
    await untilStarted(replica, 'web');

    expect((await hub.nodePool('web')).spec.replicas).toBe(2);
    expect(
      (await hub.hostedCluster('web')).spec.configuration.proxy.httpsProxy,
    ).toContain(PASSWORD);
    const timeline = await replica.timeline('web');
    expect(timeline).toContainEqual(
      expect.objectContaining({
        type: 'approved',
        actor: 'user:default/stranger',
        message: expect.stringContaining('Go on'),
      }),
    );
    expect(replica.audit).toContainEqual({
      eventId: 'cluster-approval',
      status: 'succeeded',
      meta: expect.objectContaining(yes),
    });
    expect(told(replica)).toContainEqual([
      'user:default/owner',
      'The request for cluster web was approved',
    ]);
    const shown = [before, replica].map(one => [
      one.logs,
      one.audit,
      one.notifications,
    ]);
    expect(JSON.stringify([asked, timeline, shown])).not.toContain(PASSWORD);
  });

  it('lets a service decide for its group, but nobody on their own request', async () => {
    const replica = await start({
      profiles: profilesWith({ guarded: { approvers: [TEAM_A] } }),
    });
    await replica.create('web', guarded);
    const no = { approved: 'no', reason: 'Too large' };

    expect((await decide(replica, 'web', no, 'owner')).message).toMatch(
      /their own/,
    );
    expect((await decide(replica, 'web', no, 'pipeline')).status).toBe(200);

    await replica.pass();
    expect((await replica.api('GET /clusters/web')).status).toBe(404);
    expect(await hub.objectsOf('web')).toEqual([]);
    expect((await replica.timeline('web'))[0].message).toBe(
      'The request for cluster web was declined by external:pipeline. Reason: Too large',
    );
    expect(told(replica)).toEqual(
      expect.arrayContaining([
        [TEAM_A, 'Cluster web waits for your approval'],
        ['user:default/owner', 'The request for cluster web was declined'],
      ]),
    );
  });

  it('asks again when the profile would now make something else, and checks a request afresh', async () => {
    const fixed = keys => ({
      profiles: profilesWith({
        guarded: { approvers: [TEAM_B], allowedFields: [], ...keys },
      }),
    });
    const before = await start(fixed({ defaults: { workers: 1 } }));
    await before.create('web', guarded);
    await before.create(
      'theirs',
      { ...guarded, owner: TEAM_B },
      {
        as: 'administrator',
      },
    );
    await decide(before, 'web', { approved: true });
    await decide(before, 'theirs', { approved: true });
    await before.stop();

    const replica = await start(
      fixed({ defaults: { workers: 4 }, allowedOwners: [TEAM_A] }),
      { knex: before.knex },
    );
    await replica.untilGone('theirs');

    expect((await replica.timeline('theirs'))[0].message).toMatch(/only for/);
    expect((await replica.get('web')).pending).toMatchObject({
      approvers: [TEAM_B],
      uses: { workers: 4 },
    });
    expect(await hub.hostedCluster('web')).toBeUndefined();
  });

  it('asks again, and does not give up, when the approved version has been replaced', async () => {
    const offering = version => ({
      profiles: profilesWith({
        guarded: { approvers: [TEAM_B], versions: [version], defaults: {} },
      }),
    });
    const before = await start(offering('4.19.20'));
    await before.create('web', guarded);
    await decide(before, 'web', { approved: true });
    await before.stop();

    const replica = await start(offering('4.20.8'), { knex: before.knex });
    await replica.until(async () =>
      expect((await replica.get('web')).pending).toMatchObject({
        approvers: [TEAM_B],
        summary: expect.stringContaining('4.20.8'),
      }),
    );
    await decide(replica, 'web', { approved: true });

    await untilStarted(replica, 'web');
  });

  it('refuses a decision on terms that have since changed', async () => {
    const giving = workers => ({
      profiles: profilesWith({
        guarded: {
          approvers: [TEAM_B],
          allowedFields: [],
          defaults: { workers },
        },
      }),
    });
    const before = await start(giving(1));
    await before.create('web', guarded);
    const first = (await before.get('web')).pending;
    await before.stop();

    const replica = await start(giving(2), { knex: before.knex });
    const statusOf = async ({ termsAt }, approved = true) =>
      (await decide(replica, 'web', { approved, termsAt })).status;
    expect(await statusOf(first)).toBe(200);
    await replica.until(async () =>
      expect((await replica.get('web')).pending).toMatchObject({
        approvers: [TEAM_B],
        uses: { workers: 2 },
      }),
    );

    expect(await statusOf(first)).toBe(409);
    expect(await statusOf(first, false)).toBe(409);
    expect(await statusOf((await replica.get('web')).pending)).toBe(200);
    await untilStarted(replica, 'web');
    expect((await replica.get('web')).requestUid).toBe(first.uid);
  });

  it('starts a request that has waited for days once its profile has no approvers', async () => {
    const clock = createClock();
    const before = await start({}, { clock });
    await before.create('web', guarded);
    await before.stop();
    clock.advance(48 * HOUR);

    const replica = await start(
      { profiles: profilesWith({ guarded: {} }) },
      { knex: before.knex, clock },
    );

    await untilStarted(replica, 'web');
    expect(told(replica).join()).not.toMatch(/given up/);
  });
});

describe('when the backend stops after a write', () => {
  const config = { quotas: { default: { clusters: 1 } } };

  /** Stops the backend at each write of `act` in turn, and gives what `judge` says of each run. */
  async function afterEachWrite({ prepare, act, judge }) {
    const knex = await hub.databases.init('SQLITE_3');
    const shared = { knex, clock: createClock() };
    let replica = await start(config, shared);
    const endings = new Set();
    for (let nth = 1; ; nth++) {
      const name = `run-${nth}`;
      await prepare?.(replica, name);
      const trap = failAtWrite(replica, nth, { crashes: true });
      const status = await act(replica, name);
      await replica.stop();
      shared.clock.advance(3 * MINUTE);
      const next = await start(config, shared);
      replica = next;
      endings.add(`${status} ${await next.until(() => judge(next, name))}`);

      await replica.api(`DELETE /clusters/${name}`);
      await replica.until(async () => {
        expect(await hub.objectsOf(name)).toEqual([]);
        expect(await knex('reservations').where({ cluster_id: name })).toEqual(
          [],
        );
      });
      if (!trap.sprung) {
        return [...endings].sort();
      }
    }
  }

  async function stateOf(replica, name) {
    const { phase = 'absent', pending } = await replica.get(name);
    const secrets = await hub.secrets();
    expect(secrets).toHaveLength(phase === 'pending' ? 1 : 0);
    expect(
      await replica.knex('reservations').where({ cluster_id: name }),
    ).toHaveLength(phase === 'absent' ? 0 : 1);
    // One that lacks nothing is on its way.
    expect(!pending || Boolean(pending.approvers ?? pending.place)).toBe(true);
    return phase;
  }

  it('has queued a request wholly or not at all', async () => {
    const endings = await afterEachWrite({
      prepare: replica => replica.create('first'),
      act: async (replica, name) =>
        (await replica.create(name, { queue })).status,
      judge: stateOf,
    });

    expect(endings).toEqual(['202 pending', '503 absent', '503 pending']);
  });

  it('makes an approved request into one whole cluster, with its approval in the timeline', async () => {
    const endings = await afterEachWrite({
      async prepare(replica, name) {
        await replica.create(name, guarded);
        await replica.pass();
      },
      async act(replica, name) {
        const { status } = await decide(replica, name, { approved: true });
        await new RequestQueue(replica.services)
          .pass(replica.services.fleet.hub('sandbox'))
          .catch(() => {});
        return status;
      },
      async judge(replica, name) {
        expect(await stateOf(replica, name)).toBe('provisioning');
        expect((await hub.hostedCluster(name)).spec.pausedUntil).toBe(
          undefined,
        );
        expect(await hub.nodePool(name)).toBeDefined();
        const types = (await replica.timeline(name)).map(({ type }) => type);
        return types.filter(type => type === 'approved').length;
      },
    });

    expect(endings).toEqual(['200 1', '503 1']);
  });

  it('leaves nothing of a declined request', async () => {
    const endings = await afterEachWrite({
      prepare: (replica, name) => replica.create(name, guarded),
      act: async (replica, name) =>
        (await decide(replica, name, { approved: false })).status,
      async judge(replica, name) {
        expect(await stateOf(replica, name)).toBe('absent');
        return (await replica.timeline(name))[0].type;
      },
    });

    expect(endings).toEqual(['200 declined', '503 declined']);
  });
});
