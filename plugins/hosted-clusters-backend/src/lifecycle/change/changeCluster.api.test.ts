import { breakCluster, healCluster, waitFor } from 'hosted-clusters-sandbox';
import { TEAM_A, TEAM_B } from '../../__testUtils__/callers';
import { demoProfiles } from '../../__testUtils__/demoProfiles';
import { HOUR, MINUTE } from '../../__testUtils__/startReplica';
import { STALLED, useHub } from '../../__testUtils__/useHub';
import {
  clusterConditions,
  createClusterConditionalDecision,
} from '../../access/rules/conditions';
import { refOf } from '../../kube/KubeClient';

const hub = useHub({
  guests: 'light',
  speed: name => (name.startsWith('capped') ? STALLED : 200),
});
const DAY = 24 * HOUR;

/** A replica that sees this cluster running and healthy. With `fields`, it first creates it. */
async function running(name, fields = undefined, options = {}) {
  const replica = await hub.start(options);
  if (fields) {
    expect((await replica.create(name, fields)).status).toBe(201);
  }
  // A jump of the clock would turn what is still settling into a lasting fault.
  await replica.until(async () =>
    expect(await replica.get(name)).toMatchObject({
      phase: 'running',
      status: 'healthy',
    }),
  );
  return {
    replica,
    patch: (change, caller) =>
      replica.api(`PATCH /clusters/${name}`, change, caller),
  };
}

const ADMIN = { as: 'administrator' };
const refused = (status, cause) => ({
  status,
  message: expect.stringContaining(cause),
});
const HELD_UP = {
  status: 'degraded',
  rootFinding: { cause: 'change-held-up' },
};
const titles = replica =>
  replica.notifications
    .map(({ payload }) => payload.title)
    .filter(title => !title.includes('ready'));
const exists = async name =>
  (await hub.hostedCluster(name))?.metadata.annotations[
    'hosted-clusters/deleting'
  ] === undefined && Boolean(await hub.hostedCluster(name));

const after = async (replica, duration) => {
  replica.clock.advance(duration);
  await replica.pass();
  await replica.pass();
};

const minutesUntil = (replica, time) =>
  Math.round((Date.parse(time) - replica.clock.now().getTime()) / MINUTE);

const profilesWith = settings => ({
  config: {
    profiles: demoProfiles().map(profile => ({ ...profile, ...settings })),
  },
});

const warned = replica =>
  replica.notifications
    .filter(({ payload }) => payload.title.includes('about to expire'))
    .map(({ recipients }) => recipients.entityRef);

/** Runs a test while the hub refuses to give a pool more than two workers. */
async function withTwoWorkersAtMost(test) {
  const common = {
    apiVersion: 'admissionregistration.k8s.io/v1',
    metadata: { name: 'small' },
  };
  const pools = {
    apiGroups: ['hypershift.openshift.io'],
    apiVersions: ['*'],
    operations: ['UPDATE'],
    resources: ['nodepools'],
  };
  const policy = await hub.admin.create({
    ...common,
    kind: 'ValidatingAdmissionPolicy',
    spec: {
      matchConstraints: {
        resourceRules: [pools],
        objectSelector: { matchLabels: { size: 'small' } },
      },
      validations: [
        { expression: 'object.spec.replicas <= 2', message: 'two at most' },
      ],
    },
  });
  await hub.admin.create({
    ...common,
    kind: 'ValidatingAdmissionPolicyBinding',
    spec: { policyName: 'small', validationActions: ['Deny'] },
  });
  const pool = await hub.nodePool('shop');
  await hub.admin.patch(pool, { metadata: { labels: { size: 'small' } } });
  try {
    await test();
  } finally {
    await hub.admin.patch(pool, { metadata: { labels: { size: null } } });
    await hub.admin.delete(policy);
  }
}

describe('a running cluster', () => {
  hub.useRunning('shop', { lifetime: '7d' });

  it('causes no write to the database or the hub while it is idle, but for one a minute that confirms its usage', async () => {
    const { replica } = await running('shop');
    await replica.until(async () =>
      expect((await replica.get('shop')).readyWorkers).toBe(2),
    );
    await replica.pass();
    const { database, fleet, spans } = replica.services;
    const confirm = jest.spyOn(spans, 'confirm').mockResolvedValue(true);
    const writes = [
      jest.spyOn(database, 'write'),
      jest.spyOn(fleet.hub('sandbox').client, 'patch'),
    ];

    for (let minute = 0; minute < 10; minute++) {
      replica.clock.advance(MINUTE);
      await replica.pass();
    }

    expect(writes.flatMap(spy => spy.mock.calls)).toEqual([]);
    expect(confirm).toHaveBeenCalledTimes(10);
  });

  it('scales to a number and to a range, within limits and quota, and changes nothing on a refusal', async () => {
    const { replica, patch } = await running('shop', undefined, {
      config: { quotas: { default: { workers: 5 } } },
    });

    expect(await patch({ workers: '3' })).toMatchObject({
      status: 200,
      body: { workers: 3 },
    });
    expect(
      (await patch({ workers: { min: 1, max: 5 } })).body.autoscaling,
    ).toEqual({ min: 1, max: 5 });
    expect((await hub.nodePool('shop')).spec).not.toHaveProperty('replicas');

    expect(await patch({ workers: 6, protected: true }, ADMIN)).toMatchObject(
      refused(403, 'quota of 5 workers'),
    );
    expect(await patch({ workers: 600, protected: true }, ADMIN)).toMatchObject(
      refused(400, 'workers:'),
    );
    expect(await patch({ wokers: 1 })).toMatchObject(refused(400, 'wokers'));
    expect(
      (await replica.api('POST /clusters/shop/preflight', { workers: 6 })).body
        .ok,
    ).toBe(false);
    expect((await replica.get('shop')).protected).toBeFalsy();

    await patch({ workers: 1 });
    const { spec } = await hub.nodePool('shop');
    expect([spec.replicas, spec.autoScaling]).toEqual([1, undefined]);
  });

  it('sleeps without a finding, keeps its quota, and wakes to what it had', async () => {
    const { replica, patch } = await running('shop');
    await patch({ workers: { min: 2, max: 4 } });

    await patch({ sleeping: true });
    await patch({ sleeping: true });

    await replica.until(async () =>
      expect(await replica.get('shop')).toMatchObject({
        phase: 'sleeping',
        readyWorkers: 0,
      }),
    );
    expect((await hub.nodePool('shop')).spec.replicas).toBe(0);
    expect((await replica.get('shop')).rootFinding).toBeUndefined();
    expect(
      (await replica.api('GET /quota?owner=team-a')).body.used.workers,
    ).toBe(4);
    expect(await patch({ workers: 3 })).toMatchObject(refused(400, 'Wake it'));
    await patch({ sleeping: false });
    expect((await hub.nodePool('shop')).spec.autoScaling).toEqual({
      min: 2,
      max: 4,
    });
  });

  it('follows a schedule, and stays awake until its next moment when it is woken by hand', async () => {
    const { replica, patch } = await running('shop');
    // Kolkata is 5:30 ahead of UTC all year.
    const cronIn = duration => {
      const local = new Date(
        replica.clock.now().getTime() + duration + 5.5 * HOUR,
      );
      return `${local.getUTCMinutes()} ${local.getUTCHours()} * * *`;
    };
    const sleepSchedule = {
      sleep: cronIn(HOUR),
      wake: cronIn(5 * HOUR),
      timeZone: 'Asia/Kolkata',
    };
    const workersAfter = async duration => {
      replica.clock.advance(duration);
      await replica.pass();
      return (await hub.nodePool('shop')).spec.replicas;
    };
    expect(
      await patch({ sleepSchedule: { ...sleepSchedule, wake: 'mornings' } }),
    ).toMatchObject(refused(400, 'sleepSchedule.wake'));
    await patch({ sleepSchedule });

    expect(await workersAfter(30 * MINUTE)).toBe(2);
    expect(await workersAfter(HOUR)).toBe(0);
    await patch({ sleeping: false });
    expect(await workersAfter(HOUR)).toBe(2);
    expect(await workersAfter(DAY)).toBe(0);
    expect(await workersAfter(3 * HOUR)).toBe(2);
  });

  it('is not woken by a time that had passed when it was put to sleep by hand', async () => {
    const { replica, patch } = await running('shop');
    const cronIn = duration => {
      const at = new Date(replica.clock.now().getTime() + duration);
      return `${at.getUTCMinutes()} ${at.getUTCHours()} * * *`;
    };
    await patch({
      sleepSchedule: { wake: cronIn(HOUR), sleep: cronIn(9 * HOUR) },
    });
    replica.clock.advance(2 * HOUR);

    await patch({ sleeping: true });
    await after(replica, 2 * MINUTE);

    expect((await hub.nodePool('shop')).spec.replicas).toBe(0);
  });

  it('is woken by its schedule although its release was changed while it slept', async () => {
    const { replica, patch } = await running('shop');
    await patch({
      sleeping: true,
      sleepSchedule: { sleep: '0 0 29 2 *', wake: '* * * * *' },
    });
    const cluster = await hub.hostedCluster('shop');
    const image = cluster.spec.release.image.replace('4.20.8', '4.20.9');
    await hub.admin.patch(cluster, {
      spec: { pausedUntil: 'true', release: { image } },
    });
    await waitFor(
      async () => (await replica.get('shop')).desiredVersion === '4.20.9',
    );

    await after(replica, 2 * MINUTE);

    expect((await hub.nodePool('shop')).spec.replicas).toBe(2);
  });

  it('refuses a size that the hub refuses, tells of one that it refuses later, and never sleeps on that', () =>
    withTwoWorkersAtMost(async () => {
      const { replica, patch } = await running('shop');
      const { client } = replica.services.fleet.hub('sandbox');
      const pool = await hub.nodePool('shop');
      await waitFor(() =>
        client
          .patch(refOf(pool), { spec: { replicas: 3 } }, { dryRun: true })
          .then(
            () => false,
            error => error.reason === 'invalid',
          ),
      );

      expect(await patch({ workers: 3, protected: true }, ADMIN)).toMatchObject(
        refused(400, 'two at most'),
      );
      expect(await replica.get('shop')).toMatchObject({
        phase: 'running',
        protected: false,
      });

      await hub.annotate('shop', {
        'hosted-clusters/pool-change': '{"workers":3}',
      });
      await replica.untilPhase('shop', 'updating');
      await after(replica, MINUTE);
      expect(await replica.get('shop')).toMatchObject(HELD_UP);
      await after(replica, 6 * MINUTE);
      expect(
        (await replica.timeline('shop')).filter(({ message }) =>
          message.includes('two at most'),
        ),
      ).toHaveLength(1);
      expect(titles(replica)).toEqual(['Cluster shop needs attention']);

      expect(
        (await patch({ sleeping: true })).body.rootFinding,
      ).toBeUndefined();
      expect((await hub.nodePool('shop')).spec.replicas).toBe(0);
      await patch({ sleeping: false });
      expect((await hub.nodePool('shop')).spec.replicas).toBe(2);
    }));

  it('shows a change that the hub keeps failing at, from when that has lasted until it is taken', async () => {
    const { proxy, replica } = await hub.startThroughProxy();
    proxy.answer(500, /^PATCH .*\/nodepools(?!.*dryRun)/);
    await replica.api('PATCH /clusters/shop', { workers: 3 });

    await after(replica, MINUTE);
    expect((await replica.get('shop')).rootFinding).toBeUndefined();
    await hub.admin.patch(await hub.nodePool('shop'), {
      metadata: { labels: { touched: 'true' } },
    });
    await after(replica, 6 * MINUTE);
    expect(await replica.get('shop')).toMatchObject(HELD_UP);

    await proxy.heal();
    await after(replica, MINUTE);
    expect((await hub.nodePool('shop')).spec.replicas).toBe(3);
    expect(
      (await hub.hostedCluster('shop')).metadata.annotations,
    ).not.toHaveProperty(['hosted-clusters/obstacle']);
  });

  it('tells its owner of a held-up change once, although the hub at first takes no write at all', async () => {
    const { proxy, replica } = await hub.startThroughProxy();
    proxy.answer(403, /^PATCH /);
    await hub.annotate('shop', {
      'hosted-clusters/pool-change': '{"workers":3}',
    });
    await replica.untilPhase('shop', 'updating');

    await after(replica, MINUTE);
    await after(replica, MINUTE);

    expect(titles(replica)).toEqual(['A change to cluster shop is held up']);

    proxy.answer(403, /^PATCH .*\/nodepools/);
    await after(replica, MINUTE);
    expect(await replica.get('shop')).toMatchObject(HELD_UP);
    await after(replica, 6 * MINUTE);

    expect(titles(replica)).toEqual(['A change to cluster shop is held up']);
  });

  it('tells its owner anew when the same change is held up another time', async () => {
    const { proxy, replica } = await hub.startThroughProxy();
    const told = () => titles(replica).filter(title => title.includes('held'));
    for (const times of [1, 2]) {
      proxy.answer(403, /^PATCH /);
      await hub.annotate('shop', {
        'hosted-clusters/pool-change': '{"workers":3}',
      });
      await replica.until(() => expect(told()).toHaveLength(times));

      await proxy.heal();
      replica.clock.advance(MINUTE);
      await replica.untilPhase('shop', 'running');
      await replica.api('PATCH /clusters/shop', { workers: 2 });
    }
  });

  it('warns each new owner, and again when a protection ends, once each although the record of it fails', async () => {
    const { proxy, replica } = await hub.startThroughProxy();
    const change = async body => {
      await replica.api('PATCH /clusters/shop', body, { as: 'administrator' });
      await after(replica, 0);
    };
    await change({ lifetime: '2h' });
    proxy.answer(500, /^PATCH /);
    await after(replica, 61 * MINUTE);
    await proxy.heal();
    await after(replica, MINUTE);
    expect(warned(replica)).toEqual([TEAM_A]);

    await change({ owner: TEAM_B });
    await change({ owner: TEAM_A });
    await change({ protected: true });
    await change({ protected: false });

    expect(warned(replica)).toEqual([TEAM_A, TEAM_B, TEAM_A, TEAM_A]);
  });

  it('gives warning and grace to each owner who is put in on the hub', async () => {
    const { replica, patch } = await running('shop');
    await patch({ lifetime: '1h' });

    for (const owner of [TEAM_B, TEAM_A]) {
      await hub.annotate('shop', { 'hosted-clusters/owner': owner });
      await waitFor(async () => (await replica.get('shop')).owner === owner);
      await after(replica, 50 * MINUTE);
    }

    expect([await exists('shop'), warned(replica)]).toEqual([
      true,
      [TEAM_B, TEAM_A],
    ]);
  });

  it('stays, with a finding, while it has no owner to warn, and warns the one who is put back', async () => {
    const { replica, patch } = await running('shop');
    await patch({ lifetime: '1h' });
    await hub.annotate('shop', { 'hosted-clusters/owner': 'user:jane' });
    await waitFor(async () => !(await replica.get('shop')).owner);

    await after(replica, DAY);
    expect(await exists('shop')).toBe(true);
    expect((await replica.get('shop')).rootFinding.cause).toBe('owner-missing');

    await hub.annotate('shop', { 'hosted-clusters/owner': TEAM_A });
    await waitFor(async () => !(await replica.get('shop')).rootFinding);
    await after(replica, MINUTE);
    expect([await exists('shop'), warned(replica)]).toEqual([true, [TEAM_A]]);
  });

  it('gives warning and grace to an owner who gets it together with a short life', async () => {
    const { replica } = await running('shop');

    await replica.api(
      'PATCH /clusters/shop',
      { owner: TEAM_B, lifetime: '1h' },
      { as: 'administrator' },
    );
    await after(replica, 30 * MINUTE);
    await after(replica, 31 * MINUTE);

    expect([await exists('shop'), warned(replica)]).toEqual([true, [TEAM_B]]);
  });

  it("is transferred within the new owner's quota, to a group that exists", async () => {
    const { replica, patch } = await running('shop', undefined, {
      config: { quotas: { owners: [{ owner: TEAM_B, workers: 1 }] } },
    });

    expect(await patch({ owner: 'team-c' })).toMatchObject(
      refused(400, 'no group group:default/team-c'),
    );
    expect(await patch({ owner: 'team-b' })).toMatchObject(
      refused(403, 'team-b has a quota'),
    );
    await patch({ owner: 'team-b', workers: 1 });
    const accepted = await replica.api(
      'POST /clusters/shop/approval',
      { approved: true },
      { as: 'stranger' },
    );
    expect(accepted.body.owner).toBe(TEAM_B);

    expect((await patch({ workers: 1 })).status).toBe(403);
    expect(
      (await replica.api('GET /quota?owner=team-a')).body.used.clusters,
    ).toBe(0);
    expect(await replica.timeline('shop')).toContainEqual(
      expect.objectContaining({ type: 'changed', actor: 'user:default/owner' }),
    );
  });

  it('is extended from now up to the limit, and its expiry is decided on the hub and not on the cache', async () => {
    const { replica, patch } = await running('shop');
    expect(await patch({ lifetime: '8d' })).toMatchObject(
      refused(400, 'at most'),
    );
    const { expiresAt } = (await patch({ lifetime: '7d' })).body;
    expect(Math.round((Date.parse(expiresAt) - Date.now()) / HOUR)).toBe(
      7 * 24,
    );
    await patch({ lifetime: '1h' });

    const { expiries } = replica.services;
    const takeTurn = jest
      .spyOn(expiries, 'takeTurn')
      .mockImplementation(async () =>
        Boolean(
          await hub.annotate('shop', {
            'hosted-clusters/expires-at': expiresAt,
          }),
        ),
      );
    await after(replica, HOUR);

    expect(takeTurn).toHaveBeenCalled();
    expect(await exists('shop')).toBe(true);
  });

  it('can renew a life that its profile fixes, but not make it longer', async () => {
    const profiles = demoProfiles().map(profile => ({
      ...profile,
      allowedFields: ['workers'],
      limits: {},
    }));
    const { patch } = await running('shop', undefined, {
      config: { profiles },
    });

    expect(await patch({ lifetime: '9h' })).toMatchObject(
      refused(400, 'at most 8h'),
    );
    expect((await patch({ lifetime: '8h' })).status).toBe(200);
  });

  it('never has its end brought closer than the grace period, and shows the end beforehand', async () => {
    const { replica, patch } = await running('shop');

    expect(await patch({ lifetime: '1m' })).toMatchObject(
      refused(400, 'at least 1h'),
    );
    const { body } = await replica.api('POST /clusters/shop/preflight', {
      lifetime: '1h',
    });
    expect(minutesUntil(replica, body.expiresAt)).toBe(60);

    await patch({ lifetime: '1h' });
    replica.clock.advance(50 * MINUTE);
    expect((await patch({ lifetime: '5m' })).status).toBe(400);
    expect((await patch({ lifetime: '30m' })).status).toBe(200);
  });

  it('keeps the grace period that a late warning gave, although its expiry has passed', async () => {
    const { replica, patch } = await running('shop');
    await patch({ lifetime: '3h' });
    replica.clock.advance(4 * HOUR);
    expect((await patch({ lifetime: '1m' })).status).toBe(400);
    await replica.until(async () =>
      expect((await replica.timeline('shop'))[0].type).toBe('expiry-warning'),
    );
    replica.clock.advance(30 * MINUTE);

    expect((await patch({ lifetime: '20m' })).status).toBe(400);
    expect((await patch({ lifetime: '40m' })).status).toBe(200);
  });

  it('is protected only by an administrator while its profile limits its life', async () => {
    const { replica, patch } = await running('shop');

    expect(await patch({ protected: true })).toMatchObject(
      refused(403, 'only an administrator'),
    );
    expect(
      (await replica.api('GET /clusters/shop/actions')).body.protect.allowed,
    ).toBe(false);
    await patch({ protected: true }, ADMIN);
    expect((await patch({ protected: true })).body.protected).toBe(true);
    expect((await patch({ protected: false })).body.protected).toBe(false);
  });

  it.each([
    [{ ownersMayProtect: true }, 200],
    [{ limits: {} }, 200],
    [{ limits: {}, allowedFields: [] }, 403],
  ])(
    'answers its owner who protects it under %j with %d',
    async (settings, status) => {
      const { patch } = await running(
        'shop',
        undefined,
        profilesWith(settings),
      );

      expect((await patch({ protected: true })).status).toBe(status);
    },
  );

  it.each(['update', 'create'])(
    'is not given to an owner whom the policy rules out for %s',
    async action => {
      const policy = permission =>
        permission.name.endsWith(action)
          ? createClusterConditionalDecision(
              permission,
              clusterConditions.isOwner({ claims: [TEAM_A] }),
            )
          : { result: 'ALLOW' };
      const { patch } = await running('shop', undefined, { policy });

      expect(await patch({ owner: TEAM_B })).toMatchObject(
        refused(403, 'policy'),
      );
    },
  );

  it('says when a change changes nothing, and leaves no trace of it', async () => {
    const { replica, patch } = await running('shop');
    const same = {
      workers: 2,
      sleeping: false,
      sleepSchedule: null,
      version: '4.20',
    };

    expect(
      (await replica.api('POST /clusters/shop/preflight', same)).body.findings,
    ).toEqual([
      {
        severity: 'info',
        field: '',
        message: expect.stringContaining('This changes nothing'),
      },
    ]);
    expect((await patch(same)).status).toBe(200);
    expect(
      (await replica.timeline('shop')).map(({ type }) => type),
    ).not.toContain('changed');
  });

  it('counts the workers of all its pools in a change, as it does when it shows them', async () => {
    const { replica, patch } = await running('shop');
    const { apiVersion, kind, spec } = await hub.nodePool('shop');
    const extra = await hub.admin.create({
      apiVersion,
      kind,
      metadata: { name: 'extra', namespace: 'clusters' },
      spec,
    });
    await waitFor(async () => (await replica.get('shop')).workers === 4);
    try {
      expect((await patch({ workers: 4 })).body.workers).toBe(4);
      expect((await patch({ workers: 5 })).body.workers).toBe(5);
      expect(
        (await patch({ workers: { min: 3, max: 6 } })).body.autoscaling,
      ).toEqual({ min: 3, max: 6 });
      expect(await patch({ workers: 2 })).toMatchObject(refused(400, 'extra'));
      expect(await patch({ workers: 7 })).toMatchObject(
        refused(400, 'at most 6'),
      );
    } finally {
      await hub.admin.delete(extra);
      await waitFor(async () => !(await hub.nodePool('extra')));
    }
  });

  it('loses its last workers in its sleep although their volumes never detach', async () => {
    const { replica, patch } = await running('shop');
    await hub.admin.patch(await hub.nodePool('shop'), {
      metadata: {
        annotations: { 'sandbox.hosted-clusters/stuck-volumes': 'true' },
      },
    });

    await patch({ sleeping: true });

    expect((await hub.nodePool('shop')).spec.nodeVolumeDetachTimeout).toBe(
      '600s',
    );
    await replica.until(async () =>
      expect((await replica.get('shop')).readyWorkers).toBe(0),
    );
  });

  it('withdraws an upgrade to a release that cannot be fetched', async () => {
    const versions = [
      {
        image: 'registry.example.com/release:missing',
        version: '4.20.9',
        architectures: ['amd64'],
      },
    ];
    const { replica, patch } = await running(
      'shop',
      undefined,
      profilesWith({ versions, defaults: {} }),
    );
    const { image } = (await hub.hostedCluster('shop')).spec.release;
    expect((await patch({ version: '4.20.9' })).body.phase).toBe('updating');

    expect((await patch({ version: '4.20.8' })).body.phase).toBe('running');

    await replica.pass();
    const both = [await hub.hostedCluster('shop'), await hub.nodePool('shop')];
    expect(both.map(({ spec }) => spec.release.image)).toEqual([image, image]);
    expect(both[0].metadata.annotations).not.toHaveProperty([
      'hosted-clusters/pool-change',
    ]);
  });

  it('does not expire while its profile is gone, and is warned afresh when that is back', async () => {
    const first = await running('shop');
    await first.patch({ lifetime: '1h' });
    await first.replica.stop();
    const profiles = demoProfiles().filter(({ name }) => name !== 'dev');
    const without = await hub.start({ config: { profiles } });

    await after(without, DAY);
    await after(without, DAY);

    await without.until(async () =>
      expect((await without.get('shop')).rootFinding.cause).toBe(
        'profile-missing',
      ),
    );
    expect(await without.get('shop')).not.toHaveProperty('expiresAt');
    expect(
      await without.api('PATCH /clusters/shop', { owner: TEAM_B }),
    ).toMatchObject(refused(403, 'only an administrator'));
    await without.stop();
    const again = await hub.start({ clock: without.clock });
    await after(again, MINUTE);
    expect([await exists('shop'), warned(again)]).toEqual([true, [TEAM_A]]);
  });

  it('gets a finding, and stays, when its expiry cannot be read', async () => {
    const { replica } = await running('shop');
    await hub.annotate('shop', { 'hosted-clusters/expires-at': '0' });

    await replica.until(async () =>
      expect((await replica.get('shop')).rootFinding?.summary).toMatch(/expir/),
    );
    await after(replica, DAY);
    await after(replica, DAY);

    expect(await exists('shop')).toBe(true);
  });
});

it('upgrades the control plane first and the pools after it, and refuses a blocked upgrade and a downgrade', async () => {
  const { replica, patch } = await running('old', { version: '4.19' });
  const preflightOk = async () =>
    (await replica.api('POST /clusters/old/preflight', { version: '4.20' }))
      .body.ok;
  await breakCluster(hub.admin, 'old', 'upgrade');
  await replica.until(async () => !(await preflightOk()));
  expect(await patch({ version: '4.20' })).toMatchObject(
    refused(400, 'ClusterVersionOverridesSet'),
  );
  await healCluster(hub.admin, 'old');
  await replica.until(preflightOk);

  await hub.admin.patch(await hub.hostedCluster('old'), {
    spec: { pausedUntil: 'true' },
  });
  expect((await patch({ version: '4.20' })).body.phase).toBe('updating');
  await replica.pass();
  expect((await hub.hostedCluster('old')).spec.release.image).toContain(
    '4.20.8',
  );
  expect((await hub.nodePool('old')).spec.release.image).toContain('4.19.20');
  expect(await patch({ sleeping: true })).toMatchObject(
    refused(400, 'upgrading'),
  );

  await hub.admin.patch(await hub.hostedCluster('old'), {
    spec: { pausedUntil: null },
  });
  await replica.until(async () =>
    expect(await replica.get('old')).toMatchObject({
      phase: 'running',
      version: '4.20.8',
    }),
  );
  expect((await hub.nodePool('old')).spec.release.image).toContain('4.20.8');
  expect(await patch({ version: '4.19.20' })).toMatchObject(
    refused(400, 'downgraded'),
  );
  expect(await patch({ version: '4.21' })).toMatchObject(
    refused(400, '4.20.8'),
  );
});

it('refuses to go without workers, and frees an upgrade that was left waiting for them', async () => {
  const { replica, patch } = await running('wedged', { version: '4.19' });
  expect(await patch({ workers: 0 })).toMatchObject(
    refused(400, 'put it to sleep'),
  );
  await hub.admin.patch(await hub.nodePool('wedged'), {
    spec: { replicas: 0 },
  });
  await waitFor(async () => (await replica.get('wedged')).readyWorkers === 0);
  expect(await patch({ version: '4.20' })).toMatchObject(
    refused(400, 'needs workers'),
  );
  const release = { image: demoProfiles()[0].versions[0].image };
  await hub.admin.patch(await hub.hostedCluster('wedged'), {
    spec: { release },
  });
  await hub.admin.patch(await hub.nodePool('wedged'), { spec: { release } });
  await waitFor(
    async () =>
      (await hub.hostedCluster('wedged')).status.version.history.length === 2,
  );
  expect(await patch({ version: '4.19.20' })).toMatchObject(
    refused(400, 'still upgrading'),
  );

  await patch({ workers: 2 });

  await replica.until(async () =>
    expect(await replica.get('wedged')).toMatchObject({
      phase: 'running',
      version: '4.20.8',
      readyWorkers: 2,
    }),
  );
  expect((await hub.nodePool('wedged')).spec.release).toEqual(release);
});

it('never puts a cluster on Agent to sleep, and wakes one that sleeps', async () => {
  const { replica, patch } = await running('racked', {
    profile: 'metal',
    workers: 1,
    lifetime: '7d',
  });
  const sleepSchedule = {
    sleep: '* * * * *',
    wake: '0 0 29 2 *',
    timeZone: 'UTC',
  };
  expect(await patch({ sleeping: true })).toMatchObject(refused(400, 'hosts'));
  expect(await patch({ sleepSchedule })).toMatchObject(refused(400, 'hosts'));
  await hub.annotate('racked', {
    'hosted-clusters/sleeping': 'true',
    'hosted-clusters/pool-change': '{"sleeping":true}',
    'hosted-clusters/sleep-schedule': JSON.stringify({
      ...sleepSchedule,
      appliedAt: new Date(),
    }),
  });
  await replica.until(async () =>
    expect((await replica.get('racked')).workers).toBe(0),
  );

  expect((await patch({ sleeping: false })).body.workers).toBe(1);
  await after(replica, 5 * MINUTE);

  expect(await replica.get('racked')).toMatchObject({
    sleeping: false,
    workers: 1,
  });
  expect(
    (await replica.timeline('racked')).map(({ message }) => message),
  ).toContainEqual(expect.stringContaining('Not put to sleep by its schedule'));
});

describe('expiry', () => {
  it('warns again, and gives the grace period, when a cluster is restored from a backup', async () => {
    const first = await hub.start();
    await first.create('capped-copy', { lifetime: '30m' });
    await first.stop();
    const { apiVersion, kind, metadata, spec } =
      await hub.hostedCluster('capped-copy');
    await hub.admin.delete({ apiVersion, kind, metadata });
    await waitFor(async () => !(await hub.hostedCluster('capped-copy')));
    const { name, namespace, annotations } = metadata;
    await hub.admin.create({
      apiVersion,
      kind,
      metadata: { name, namespace, annotations },
      spec,
    });
    const replica = await hub.start();

    await after(replica, DAY);
    await after(replica, 55 * MINUTE);

    expect([await exists(name), warned(replica)]).toEqual([true, [TEAM_A]]);
    await after(replica, 6 * MINUTE);
    expect(await exists(name)).toBe(false);
  });

  it('warns a day and an hour before, once each, and then deletes', async () => {
    const { replica } = await running('brief', { lifetime: '2d' });

    await after(replica, 23 * HOUR);
    expect(titles(replica)).toEqual([]);
    await after(replica, 2 * HOUR);
    await after(replica, HOUR);
    expect(titles(replica)).toEqual(['Cluster brief is about to expire']);
    await after(replica, 21 * HOUR);
    await after(replica, 55 * MINUTE);
    expect(await exists('brief')).toBe(true);
    await after(replica, 5 * MINUTE);

    await replica.untilGone('brief');
    expect(titles(replica).slice(1)).toEqual([
      'Cluster brief is about to expire',
      'Cluster brief is being deleted',
    ]);
    expect(replica.notifications[0].recipients).toEqual({
      type: 'entity',
      entityRef: 'group:default/team-a',
    });
  });

  it('gives the grace period after a week of downtime, also to a muted cluster', async () => {
    const { replica } = await running('forgotten', { notifications: false });

    await after(replica, 7 * DAY);
    await after(replica, 55 * MINUTE);
    expect(await exists('forgotten')).toBe(true);
    expect(
      (await replica.timeline('forgotten')).map(event => event.type),
    ).toContain('expiry-warning');
    await after(replica, 5 * MINUTE);

    await replica.untilGone('forgotten');
    expect(replica.notifications).toEqual([]);
  });

  it('neither deletes nor expires a protected cluster, and warns afresh when the protection ends', async () => {
    const { replica, patch } = await running('precious', { lifetime: '30m' });
    await patch({ protected: true }, ADMIN);

    expect(await replica.api('DELETE /clusters/precious')).toMatchObject(
      refused(409, 'protected'),
    );
    await after(replica, DAY);
    const { expiresAt } = (await patch({ protected: false })).body;
    expect(minutesUntil(replica, expiresAt)).toBe(60);
    await after(replica, MINUTE);

    expect([await exists('precious'), titles(replica)]).toEqual([
      true,
      ['Cluster precious is about to expire'],
    ]);
    await after(replica, HOUR);
    await replica.untilGone('precious');
  });

  it('expires no more in a minute than its cap', async () => {
    const replica = await hub.start({
      config: { expiry: { maxPerMinute: 2 } },
    });
    const names = ['capped1', 'capped2', 'capped3'];
    await Promise.all(
      names.map(name => replica.create(name, { lifetime: '30m' })),
    );
    const left = async () =>
      (await Promise.all(names.map(exists))).filter(Boolean).length;

    await after(replica, HOUR);
    expect(await left()).toBe(1);
    await after(replica, 2 * MINUTE);
    expect(await left()).toBe(0);
  });
});

describe('the timeline', () => {
  it('tells the owner once that the cluster is ready, that a fault has lasted and that it cleared, across restarts', async () => {
    const toOwner = ({ notifications }) =>
      notifications.filter(
        ({ recipients }) => recipients.entityRef === 'group:default/team-a',
      );
    const first = await hub.start();
    await first.create('told', { lifetime: '7d' });
    await first.until(async () => {
      expect(toOwner(first)).toHaveLength(1);
      expect((await first.get('told')).status).toBe('healthy');
    });
    await breakCluster(hub.admin, 'told', 'pull-secret');
    first.clock.advance(HOUR);
    await first.until(async () =>
      expect((await first.timeline('told')).map(event => event.type)).toContain(
        'finding-opened',
      ),
    );
    first.clock.advance(6 * MINUTE);
    await first.until(() => expect(toOwner(first)).toHaveLength(2));
    await first.stop();

    const second = await hub.start({ knex: first.knex, clock: first.clock });
    await second.until(async () =>
      expect((await second.get('told')).rootFinding).toBeDefined(),
    );
    await healCluster(hub.admin, 'told');
    await second.until(() => {
      second.clock.advance(MINUTE);
      expect(toOwner(second)).toHaveLength(1);
    });

    expect(
      [first, second].flatMap(toOwner).map(({ payload }) => payload.title),
    ).toEqual([
      'Cluster told is ready',
      'Cluster told needs attention',
      'A fault on cluster told has cleared',
    ]);
    const findings = (await second.timeline('told')).filter(
      event => event.cause,
    );
    expect(findings.map(event => `${event.type} ${event.cause}`)).toEqual([
      'finding-closed pull-secret-invalid',
      'finding-opened pull-secret-invalid',
    ]);
  });
});
