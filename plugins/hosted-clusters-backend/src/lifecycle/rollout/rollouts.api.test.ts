import { breakCluster, healCluster } from 'hosted-clusters-sandbox';
import { TEAM_A, TEAM_B } from '../../__testUtils__/callers';
import { demoProfiles } from '../../__testUtils__/demoProfiles';
import { HOUR } from '../../__testUtils__/startReplica';
import { useHub } from '../../__testUtils__/useHub';

const hub = useHub({ guests: 'light' });
const AS_ADMIN = { as: 'administrator' };
const UPGRADE = { selector: { profile: 'dev' }, version: '4.20' };
const MARK = 'hosted-clusters/maintenance';

const start = ({ config = {}, ...rest } = {}) =>
  hub.start({
    ...rest,
    config: { rollouts: { soak: '0s', timeout: '7d' }, ...config },
  });

async function create(replica, clusters) {
  for (const [name, fields] of Object.entries(clusters)) {
    const request = { version: '4.19', lifetime: '7d', workers: 1, ...fields };
    expect(await replica.create(name, request, AS_ADMIN)).toMatchObject({
      status: 201,
    });
  }
  for (const name of Object.keys(clusters)) {
    await replica.until(async () =>
      expect(await replica.get(name)).toMatchObject({
        phase: 'running',
        status: 'healthy',
      }),
    );
  }
}

async function sleep(replica, name) {
  await replica.api(`PATCH /clusters/${name}`, { sleeping: true });
  await replica.until(async () => !(await hub.nodePool(name)).status.replicas);
}

const post = (replica, body, options = {}) =>
  replica.api('POST /rollouts', body, { ...AS_ADMIN, ...options });
const patch = (replica, { id }, body) =>
  replica.api(`PATCH /rollouts/${id}`, body, AS_ADMIN);
const read = async (replica, { id }) =>
  (await replica.api(`GET /rollouts/${id}`, undefined, AS_ADMIN)).body;
const statesOf = ({ state, clusters }) =>
  `${state}: ${clusters.map(one => one.state).join(' ')}`;
const untilStates = (replica, rollout, states) =>
  replica.until(async () =>
    expect(statesOf(await read(replica, rollout))).toBe(states),
  );
const markOf = async name =>
  (await hub.hostedCluster(name)).metadata.annotations[MARK];
const told = replica =>
  replica.notifications
    .filter(({ payload }) => /Maintenance|rollout/.test(payload.title))
    .map(
      ({ recipients, payload }) => `${recipients.entityRef}: ${payload.title}`,
    );

/** Two hours, which begin this many hours from now. */
function windowIn(hours, clock) {
  const at = more =>
    new Date(clock.now().getTime() + (hours + more) * HOUR)
      .toISOString()
      .slice(11, 16);
  return `${at(0)}-${at(2)}`;
}

it('lists what each cluster would get and why any is left out, and refuses what is unclear', async () => {
  const replica = await start();
  await create(replica, {
    new: { version: '4.20' },
    old: { labels: 'tier=web' },
    sick: { owner: TEAM_B },
  });
  await breakCluster(hub.admin, 'sick', 'etcd');
  await replica.until(
    async () =>
      (await replica.get('sick')).rootFinding?.cause === 'etcd-quorum-lost',
  );
  const before = (await hub.hostedCluster('old')).spec;
  const ids = async selector =>
    (
      await post(replica, { selector, sync: true, dryRun: true })
    ).body.clusters.map(({ id }) => id);

  expect(await post(replica, { ...UPGRADE, dryRun: true })).toMatchObject({
    status: 200,
    body: {
      clusters: [
        { id: 'new', state: 'skipped', message: 'It has 4.20.8 already.' },
        { id: 'old', state: 'waiting', changes: [{ setting: 'version' }] },
        {
          id: 'sick',
          state: 'skipped',
          message: expect.stringContaining('etcd'),
        },
      ],
    },
  });
  expect(
    (await post(replica, { ...UPGRADE, version: '4.19', dryRun: true })).body
      .clusters[0].message,
  ).toContain('cannot be downgraded');
  expect([
    await ids({ labels: { tier: 'web' } }),
    await ids({ owner: ' Team-B', hub: 'sandbox' }),
  ]).toEqual([['old'], ['sick']]);
  for (const [body, message] of [
    [{ version: '4.20' }, /^selector: Say which/],
    [{ ...UPGRADE, sync: true }, /^version: Give either/],
    [{ ...UPGRADE, concurrency: 0 }, /^concurrency: /],
    [
      { ...UPGRADE, selector: { profile: '' } },
      /^selector.profile: This is empty/,
    ],
    [
      { ...UPGRADE, selector: { profile: 'deb' } },
      /^selector.profile: .* dev, /,
    ],
    [{ ...UPGRADE, selector: { label: 'a=b' } }, /Did you mean "labels"/],
    [{ ...UPGRADE, selector: { profile: 'metal' } }, /No cluster matches/],
    [{ ...UPGRADE, version: '4.20.99' }, /^version: .*4\.20\.8/],
  ]) {
    expect(await post(replica, body)).toMatchObject({
      status: 400,
      message: expect.stringMatching(message),
    });
  }
  await replica.pass();
  expect((await hub.hostedCluster('old')).spec).toEqual(before);
  expect(
    (await replica.api('GET /rollouts', undefined, AS_ADMIN)).body.items,
  ).toEqual([]);
  expect((await replica.api('GET /clusters')).body.versions).toEqual([
    { version: '4.20.8', clusters: 1 },
    { version: '4.19.20', clusters: 2 },
  ]);
  expect(
    (await replica.api('GET /clusters?version=4.20.8')).body.items,
  ).toMatchObject([{ id: 'new' }]);
});

it('upgrades in turn and in windows, on two replicas and across a restart, and puts a sleeper back', async () => {
  const first = await start({ knex: await hub.databases.init('POSTGRES_15') });
  const { knex, clock } = first;
  await create(first, {
    a: {},
    b: {},
    late: { maintenanceWindow: windowIn(5, clock) },
  });
  await sleep(first, 'b');
  const headers = { 'idempotency-key': 'once' };
  const { status, body: rollout } = await post(
    first,
    { ...UPGRADE, concurrency: 2 },
    { headers },
  );
  expect([
    status,
    (await post(first, { ...UPGRADE, concurrency: 2 }, { headers })).body.id,
  ]).toEqual([201, rollout.id]);
  await first.until(async () => expect(await markOf('a')).toBeDefined());
  expect([await markOf('b'), await markOf('late')]).toEqual([
    undefined,
    undefined,
  ]);
  await first.stop();

  const [one, other] = [
    await start({ knex, clock }),
    await start({ knex, clock }),
  ];
  const both = {
    ...one,
    until: check =>
      one.until(() => Promise.all([one.pass(), other.pass()]).then(check)),
  };
  await untilStates(both, rollout, 'running: done done waiting');
  await both.until(async () =>
    expect(await one.get('b')).toMatchObject({
      phase: 'sleeping',
      version: '4.20.8',
    }),
  );
  expect(await one.get('late')).toMatchObject({ desiredVersion: '4.19.20' });
  await one.api('PATCH /clusters/late', { owner: TEAM_B }, AS_ADMIN);
  await one.api(
    'PATCH /clusters/late',
    { maintenanceWindow: windowIn(-1, clock) },
    AS_ADMIN,
  );
  await untilStates(both, rollout, 'complete: done done done');

  await both.until(() =>
    expect([first, one, other].flatMap(told).sort()).toEqual(
      [
        `${TEAM_A}: Maintenance is planned for 3 clusters`,
        `${TEAM_A}: Maintenance of cluster a has finished`,
        `${TEAM_A}: Maintenance of cluster b has finished`,
        `${TEAM_B}: Maintenance is planned for cluster late`,
        `${TEAM_B}: Maintenance of cluster late has finished`,
        'group:default/platform: The rollout of version 4.20 is complete',
      ].sort(),
    ),
  );
  for (const name of ['a', 'b', 'late']) {
    expect(await markOf(name)).toBeUndefined();
    expect(
      (await one.timeline(name)).filter(
        ({ type, message }) => type === 'changed' && message.includes('4.20.8'),
      ),
    ).toMatchObject([{ actor: 'user:default/administrator' }]);
  }
  await both.until(async () =>
    expect(await knex('rollouts').where({ open: true })).toEqual([]),
  );
});

it('pauses a sync on a new fault, waits through a lost hub, and goes on when it is resumed', async () => {
  const earlier = await start();
  const later = { maintenanceWindow: windowIn(5, earlier.clock) };
  await create(earlier, { a: {}, b: later, gone: later });
  await earlier.stop();
  const profiles = demoProfiles().map(profile => ({
    ...profile,
    labels: { audited: 'yes' },
  }));
  const { proxy, replica } = await hub.startThroughProxy({
    knex: earlier.knex,
    config: { profiles, rollouts: { soak: '0s' } },
  });
  const isAudited = async name =>
    (await hub.hostedCluster(name)).metadata.labels?.audited === 'yes';
  const { body: rollout } = await post(replica, { selector: {}, sync: true });
  await untilStates(replica, rollout, 'running: done waiting waiting');
  expect(await isAudited('a')).toBe(true);

  await proxy.refuse();
  await replica.until(async () =>
    expect((await read(replica, rollout)).clusters[1].message).toContain(
      'hub sandbox',
    ),
  );
  await breakCluster(hub.admin, 'a', 'etcd');
  await proxy.heal();
  await untilStates(replica, rollout, 'paused: failed waiting waiting');
  expect((await read(replica, rollout)).message).toMatch(
    /^Paused by cluster a: .*etcd/,
  );
  await replica.api('PATCH /clusters/b', { maintenanceWindow: null });

  expect((await patch(replica, rollout, { skip: 'nobody' })).message).toContain(
    'no cluster "nobody"',
  );
  await replica.api('DELETE /clusters/gone');
  await healCluster(hub.admin, 'a');
  await untilStates(replica, rollout, 'paused: done waiting skipped');
  expect(await isAudited('b')).toBe(false);
  await patch(replica, rollout, { state: 'running' });
  await untilStates(replica, rollout, 'complete: done done skipped');
  expect(await isAudited('b')).toBe(true);
  await replica.until(() =>
    expect(told(replica)).toContain(
      'group:default/platform: The rollout of a sync has paused',
    ),
  );
  expect((await patch(replica, rollout, { state: 'paused' })).status).toBe(409);
});

it('keeps a sleep schedule waiting, and puts a cluster back to sleep although the database is lost', async () => {
  const config = { rollouts: { soak: '1d', timeout: '7d' } };
  const replica = await start({ config });
  const { clock } = replica;
  await create(replica, { nightly: {}, resting: { owner: TEAM_B } });
  await replica.api('PATCH /clusters/resting', { sleeping: true }, AS_ADMIN);
  await replica.api('PATCH /clusters/nightly', {
    sleepSchedule: { sleep: '0 * * * *', wake: '30 0 29 2 *' },
  });
  for (const owner of [TEAM_A, TEAM_B]) {
    await post(replica, { ...UPGRADE, selector: { owner } });
  }
  const untilBoth = (on, phase) =>
    on.until(async () =>
      expect([await on.get('nightly'), await on.get('resting')]).toMatchObject(
        Array(2).fill({ phase, version: '4.20.8' }),
      ),
    );
  await untilBoth(replica, 'running');
  clock.advance(2 * HOUR);
  await replica.pass();
  expect((await replica.get('nightly')).phase).toBe('running');
  await replica.stop();

  clock.advance(23 * HOUR);
  await untilBoth(await start({ clock, config }), 'sleeping');
  expect([await markOf('nightly'), await markOf('resting')]).toEqual([
    undefined,
    undefined,
  ]);
});

it('leaves a cluster awake that its owner has asked to be awake during its turn', async () => {
  const replica = await start({ config: { rollouts: { soak: '10m' } } });
  await create(replica, { shop: {} });
  await sleep(replica, 'shop');
  const rollout = (await post(replica, UPGRADE)).body;
  await replica.until(async () =>
    expect((await read(replica, rollout)).clusters[0].message).toMatch(
      /has to stay so/,
    ),
  );

  await replica.api('PATCH /clusters/shop', { sleeping: false });
  replica.clock.advance(HOUR);
  await untilStates(replica, rollout, 'complete: done');

  const { annotations } = (await hub.hostedCluster('shop')).metadata;
  expect(Object.keys(annotations)).not.toContain(MARK);
  expect(Object.keys(annotations)).not.toContain('hosted-clusters/sleeping');
});

it("takes a cluster's window from its owner, if the profile allows that, and else from its profile", async () => {
  const profiles = demoProfiles().map(profile => ({
    ...profile,
    allowedFields: profile.name === 'dev' ? profile.allowedFields : [],
    defaults: {
      ...profile.defaults,
      maintenanceWindow: 'Sun 02:00-06:00 Europe/Berlin',
    },
  }));
  const replica = await start({ config: { profiles } });
  await replica.create('own', { maintenanceWindow: 'sat 1-3' });
  await replica.create('fixed', { profile: 'metal' });
  const change = (id, maintenanceWindow) =>
    replica.api(`PATCH /clusters/${id}`, { maintenanceWindow });
  const refusal = {
    status: 400,
    message: expect.stringMatching(/^maintenanceWindow: /),
  };

  expect((await replica.get('own')).maintenanceWindow).toEqual({
    days: ['sat'],
    start: '01:00',
    end: '03:00',
    timeZone: 'UTC',
  });
  expect((await change('own', 'fri 1-3')).body.maintenanceWindow.days).toEqual([
    'fri',
  ]);
  expect(await change('own', 'soon')).toMatchObject(refusal);
  expect((await change('own', null)).body.maintenanceWindow.days).toEqual([
    'sun',
  ]);
  expect(await change('fixed', 'sat 1-3')).toMatchObject(refusal);
  expect(
    await replica.create('other', {
      profile: 'metal',
      maintenanceWindow: 'sat 1-3',
    }),
  ).toMatchObject(refusal);
});
