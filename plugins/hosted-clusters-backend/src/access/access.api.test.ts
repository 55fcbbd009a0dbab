import { AuthorizeResult } from '@backstage/plugin-permission-common';
import { breakCluster } from 'hosted-clusters-sandbox';
import { CALLERS, TEAM_A, TEAM_B } from '../__testUtils__/callers';
import { demoProfiles } from '../__testUtils__/demoProfiles';
import { HOUR } from '../__testUtils__/startReplica';
import { STALLED, useHub } from '../__testUtils__/useHub';
import { waysIn } from './__testUtils__/waysIn';
import {
  clusterConditions,
  createClusterConditionalDecision,
} from './rules/conditions';

const hub = useHub({
  guests: 'light',
  speed: name => (['guarded', 'discreet'].includes(name) ? 200 : STALLED),
});
const WHO = [
  'stranger',
  'service',
  'readOnlyPipeline',
  'anonymous',
  'owner',
  'pipeline',
  'administrator',
];

const READ = [200, 200, 200, 401, 200, 200, 200];
const OWNERS = status => [403, 403, 403, 401, status, status, status];
const ADMINISTRATORS = status => [403, 403, 403, 401, 403, 403, status];
// A caller who may not create is told so in a finding.
const PREFLIGHT = [200, 200, 403, 401, 200, 200, 200];
const request = name => ({ name, owner: TEAM_A, profile: 'dev' });
const APPLY = {
  manifests: [{ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'a' } }],
};
const PASTE = { guest: 'dns 4.20.8 True False False 2d' };

/** Each row has the answers to WHO, an input, and a route's parameters. `$` in the input is the caller. */
const TABLE = {
  'GET /identity': [READ],
  'GET /profiles': [READ],
  'GET /quota': [READ, undefined, { query: '?owner=team-a' }],
  'GET /usage': [READ],
  'GET /usage/idle': [READ],
  'GET /clusters': [READ],
  'GET /pending': [READ],
  'GET /clusters/:id': [READ],
  'GET /clusters/:id/health': [READ],
  'GET /clusters/:id/timeline': [READ],
  'GET /clusters/:id/actions': [READ],
  'GET /clusters/:id/overview': [READ],
  'GET /catalog-feed': [[403, 200, 200, 401, 403, 200, 403]],
  'GET /warm-pools': [ADMINISTRATORS(200)],
  'GET /rollouts': [ADMINISTRATORS(200)],
  'POST /rollouts': [ADMINISTRATORS(201), { selector: {}, version: '4.20' }],
  'GET /rollouts/:id': [ADMINISTRATORS(404)],
  'PATCH /rollouts/:id': [ADMINISTRATORS(404), { state: 'paused' }],
  'GET /infrastructure': [ADMINISTRATORS(200)],
  'DELETE /infrastructure/:profile/:name/hold': [ADMINISTRATORS(204)],
  'POST /delegations': [[403, 403, 403, 401, 403, 403, 403]],
  'POST /diagnose': [READ, PASTE],
  'GET /clusters/:id/support-bundle': [OWNERS(200)],
  'POST /preflight': [PREFLIGHT, request('new')],
  'POST /render': [OWNERS(200), request('new')],
  'POST /clusters': [OWNERS(201), request('route-$')],
  // Nothing waits here. Who may decide on what does is tested with the requests.
  'POST /clusters/:id/approval': [
    [409, 409, 403, 401, 409, 409, 409],
    { approved: true },
  ],
  'DELETE /clusters/:id/approval': [OWNERS(409)],
  'POST /clusters/:id/preflight': [OWNERS(200), { workers: 3 }],
  'POST /clusters/:id/sync': [OWNERS(200), {}],
  'POST /clusters/:id/fix': [OWNERS(409), { cause: 'csr-pending' }],
  'PATCH /clusters/:id': [OWNERS(200), { lifetime: '2h' }],
  'POST /clusters/:id/kubeconfig': [OWNERS(200)],
  'DELETE /clusters/:id/kubeconfig': [OWNERS(200)],
  'POST /clusters/:id/kubeadmin-password': [OWNERS(200)],
  'POST /clusters/:id/workload-token': [[403, 403, 403, 401, 403, 403, 403]],
  'GET /clusters/:id/grants': [READ],
  'POST /clusters/:id/grants': [OWNERS(200), { subject: 'grantee' }],
  'DELETE /clusters/:id/grants': [
    OWNERS(200),
    undefined,
    { query: '?subject=grantee' },
  ],
  'POST /clusters/:id/apply': [OWNERS(200), APPLY],
  'GET /clusters/:id/deployments/:namespace/:name': [
    OWNERS(200),
    undefined,
    { namespace: 'default', name: 'web' },
  ],
  'GET /clusters/:id/finalizers': [ADMINISTRATORS(200)],
  'POST /clusters/:id/force-finalizer': [
    ADMINISTRATORS(409),
    { finalizer: 'example.com/hold' },
  ],
  'DELETE /clusters/:id': [OWNERS(202), undefined, { id: 'route-owner' }],

  'tool diagnose-text': [READ, PASTE],
  'tool list-profiles': [READ, {}],
  'tool list-warm-pools': [ADMINISTRATORS(200), {}],
  'tool list-clusters': [READ, {}],
  'tool list-pending': [READ, {}],
  'tool withdraw-request': [OWNERS(409), { id: 'guarded' }],
  'tool get-cluster-health': [READ, { id: 'guarded' }],
  'tool preflight-cluster': [PREFLIGHT, request('new')],
  'tool create-cluster': [OWNERS(200), request('tool-$')],
  'tool update-cluster': [OWNERS(200), { id: 'guarded', lifetime: '2h' }],
  'tool preflight-change': [OWNERS(200), { id: 'guarded', workers: 3 }],
  'tool sync-cluster': [OWNERS(200), { id: 'guarded', replaceWorkers: true }],
  'tool fix-cluster': [
    OWNERS(409),
    { id: 'guarded', cause: 'csr-pending', replaceWorkers: true },
  ],
  'tool delete-cluster': [OWNERS(200), { id: 'tool-owner' }],

  'hosted-clusters:cluster:wait': [READ, { cluster: 'guarded' }],
  'hosted-clusters:cluster:render': [OWNERS(200), request('new')],
  'hosted-clusters:cluster:create': [OWNERS(200), request('task-$')],
  'hosted-clusters:cluster:update': [
    OWNERS(200),
    { cluster: 'guarded', lifetime: '2h' },
  ],
  'hosted-clusters:cluster:sync': [OWNERS(200), { cluster: 'guarded' }],
  'hosted-clusters:cluster:deploy': [
    OWNERS(200),
    { cluster: 'guarded', ...APPLY },
  ],
  'hosted-clusters:cluster:delete': [OWNERS(200), { cluster: 'task-owner' }],
};
/** All that a grant allows. In every other row, someone with a grant on the cluster is answered as a stranger is. */
const WITH_A_GRANT = [
  'POST /clusters/:id/kubeconfig',
  'POST /clusters/:id/apply',
  'GET /clusters/:id/deployments/:namespace/:name',
  'hosted-clusters:cluster:deploy',
];
const ONLY_READS =
  /^GET(?!.*bundle)|preflight|render|list-|get-|wait|delegations|diagnose/;

const bodyFor = (body, as) =>
  body && JSON.parse(JSON.stringify(body).replace('$', as.toLowerCase()));

async function withGuarded(options = {}) {
  const profiles = demoProfiles().map(profile => ({
    ...profile,
    access: { ...profile.access, revealKubeadminPassword: true },
  }));
  const replica = await hub.start({
    ...options,
    config: { profiles, ...options.config },
  });
  await replica.untilPhase('guarded', 'running');
  return replica;
}

/** The greatest grant there is, made without a trace in the audit log. */
async function shareWithGrantee({ services: { fleet, credentials } }, id) {
  const entry = fleet.get(id);
  if (entry?.hostedCluster && entry.cluster.owner) {
    await credentials.addGrant(entry, {
      subject: 'user:default/grantee',
      role: 'cluster-admin',
      grantedBy: 'user:default/owner',
    });
  }
}

describe('with a running cluster', () => {
  hub.useRunning('guarded');

  it('answers every route, MCP tool and scaffolder action as the table says, and audits each write, refusals too', async () => {
    const replica = await withGuarded();
    const ways = await waysIn(replica);
    expect(Object.keys(TABLE).sort()).toEqual(Object.keys(ways).sort());
    const [{ profile, name }] = (
      await replica.api('GET /infrastructure', undefined, {
        as: 'administrator',
      })
    ).body.items;

    await (
      await hub.sandbox.guest('guarded')
    ).admin.create({
      apiVersion: 'apps/v1',
      kind: 'Deployment',
      metadata: { name: 'web', namespace: 'default' },
    });

    for (const [way, [answers, input, own]] of Object.entries(TABLE)) {
      const parameters = { id: 'guarded', profile, name, ...own };
      const expected = [
        WITH_A_GRANT.includes(way) ? 200 : answers[WHO.indexOf('stranger')],
        ...answers,
      ];
      replica.audit.length = 0;
      const statuses = [];
      for (const as of ['grantee', ...WHO]) {
        if (as === 'grantee' || way === 'DELETE /clusters/:id/grants') {
          const id = input?.id ?? input?.cluster ?? parameters.id;
          await shareWithGrantee(replica, id);
        }
        statuses.push(await ways[way](as, bodyFor(input, as), parameters));
      }
      const audited = expected
        .filter(status => !ONLY_READS.test(way) && status !== 401)
        .map(status => (status < 400 ? 'succeeded' : 'failed'));
      expect({
        way,
        statuses,
        audit: replica.audit.map(event => event.status),
      }).toEqual({ way, statuses: expected, audit: audited });
    }
  });

  it('audits a write that cannot be read as it does any other', async () => {
    const replica = await hub.start();
    const auditOf = async (route, body) => {
      replica.audit.length = 0;
      const { status } = await replica.api(
        route.replace(':id', 'guarded'),
        body,
        { as: 'stranger' },
      );
      return [
        route,
        status,
        replica.audit.map(event => `${event.eventId} ${event.status}`),
      ];
    };

    for (const way of Object.keys(TABLE).filter(key =>
      /^(POST|PATCH)/.test(key),
    )) {
      const [, , audit] = await auditOf(
        way,
        bodyFor(TABLE[way][1], 'stranger'),
      );
      expect(await auditOf(way, '{')).toEqual([way, 400, audit]);
    }
    for (const [way, eventId] of [
      ['PATCH /clusters/:id?uid=', 'cluster-update'],
      ['DELETE /clusters/:id?uid=', 'cluster-delete'],
    ]) {
      expect(await auditOf(way)).toEqual([way, 400, [`${eventId} failed`]]);
    }
    const input = { ...request('new'), pullSecret: 'hunter2' };
    await expect(
      replica.actions
        .get('create-cluster')
        .action({ credentials: CALLERS.owner, input }),
    ).rejects.toThrow('no pull secret');
    expect(replica.audit).toMatchObject([
      { meta: { cluster: 'guarded' } },
      { eventId: 'cluster-create', status: 'failed', meta: { cluster: 'new' } },
    ]);
    expect(JSON.stringify(replica.audit)).not.toContain('hunter2');
  });

  it("tells a stranger's preflight why not, with no manifests, and a page which actions are open", async () => {
    const replica = await withGuarded();

    const preflight = await replica.api('POST /preflight', request('new'), {
      as: 'stranger',
    });
    const actionsOf = async as =>
      (await replica.api('GET /clusters/guarded/actions', undefined, { as }))
        .body;

    expect(preflight.body).toMatchObject({
      ok: false,
      findings: [{ field: 'owner' }],
      manifests: [],
    });
    expect((await actionsOf('stranger')).delete).toEqual({
      allowed: false,
      reason: expect.stringContaining(TEAM_A),
    });
    expect(await actionsOf('owner')).toMatchObject({
      delete: { allowed: true },
      forceFinalizer: { allowed: false },
    });
    expect(
      await replica.api('POST /clusters/guarded/workload-token', undefined, {
        as: 'kubernetesPlugin',
      }),
    ).toMatchObject({ status: 200, message: undefined });
  });

  it('lets not even an administrator change a hub', async () => {
    const replica = await hub.start();

    for (const route of [
      'PATCH /clusters/sandbox',
      'DELETE /clusters/sandbox',
      'POST /clusters/sandbox/kubeconfig',
    ]) {
      expect(
        (await replica.api(route, { owner: 'team-a' }, { as: 'administrator' }))
          .status,
      ).toBe(403);
    }
  });

  it('writes nothing to a view-only hub', async () => {
    const replica = await hub.start({
      config: { hubs: [{ ...hub.sandbox.config.hubs[0], viewOnly: true }] },
    });

    expect(await replica.api('DELETE /clusters/guarded')).toMatchObject({
      status: 403,
      message: expect.stringContaining('view-only'),
    });
    expect((await replica.create('guarded', { workers: -1 })).status).toBe(403);
    expect(await replica.api('POST /preflight', request('new'))).toMatchObject({
      status: 200,
      body: { ok: false, findings: [{ field: 'profile' }] },
    });
    replica.clock.advance(100 * HOUR);
    await replica.pass();
    replica.clock.advance(100 * HOUR);
    await replica.pass();

    expect((await replica.get('guarded')).phase).toBe('running');
  });

  it('lets no policy widen what ownership allows, and asks it afresh for each write', async () => {
    let result = AuthorizeResult.ALLOW;
    const replica = await withGuarded({ policy: () => ({ result }) });

    expect(
      (
        await replica.api('DELETE /clusters/guarded', undefined, {
          as: 'stranger',
        })
      ).status,
    ).toBe(403);
    expect(
      (await replica.api('PATCH /clusters/guarded', { lifetime: '1h' })).status,
    ).toBe(200);
    result = AuthorizeResult.DENY;
    expect(
      (await replica.api('PATCH /clusters/guarded', { lifetime: '1h' })).status,
    ).toBe(403);
  });
});

describe('with a policy', () => {
  const only = condition => (permission, groups) =>
    createClusterConditionalDecision(permission, condition(groups));

  it('filters before paging, so that nothing tells of a hidden cluster', async () => {
    const open = await hub.start();
    await open.create('a1');
    await open.create('a2');
    await open.create('b1', { owner: TEAM_B }, { as: 'stranger' });
    const replica = await hub.start({
      knex: open.knex,
      policy: only(claims => clusterConditions.isOwner({ claims })),
    });
    const asStranger = (route, body) =>
      replica.api(route, body, { as: 'stranger' });

    const { body: page } = await asStranger('GET /clusters?limit=1');

    expect(page).toMatchObject({ items: [{ id: 'b1' }], totalItems: 1 });
    expect([
      page.pageInfo.nextCursor,
      Object.values(page.counts).reduce((a, b) => a + b),
    ]).toEqual([undefined, 1]);
    for (const route of [
      'GET /clusters/$',
      'GET /clusters/$/health',
      'GET /clusters/$/timeline',
      'GET /clusters/$/overview',
      'DELETE /clusters/$',
      'DELETE /clusters/$?uid=1',
      'POST /clusters/$/kubeconfig',
    ]) {
      const [hidden, absent] = [
        await asStranger(route.replace('$', 'a1')),
        await asStranger(route.replace('$', 'a9')),
      ];
      expect(JSON.stringify(hidden.body).replaceAll('a1', 'a9')).toBe(
        JSON.stringify(absent.body),
      );
    }
    expect((await asStranger('GET /quota?owner=team-a')).status).toBe(403);
    await replica.api('DELETE /clusters/a1');
    await replica.untilGone('a1');
    const readsNarrowed = await hub.start({
      knex: open.knex,
      policy: (permission, claims) =>
        permission.attributes.action === 'read'
          ? createClusterConditionalDecision(
              permission,
              clusterConditions.isOwner({ claims }),
            )
          : { result: AuthorizeResult.ALLOW },
    });
    expect(
      await readsNarrowed.api('DELETE /clusters/a1', undefined, {
        as: 'stranger',
      }),
    ).toMatchObject({ status: 404 });
  });

  it('narrows creation by profile and by hub', async () => {
    const byProfile = await hub.start({
      policy: only(() => clusterConditions.hasProfile({ profiles: ['dev'] })),
    });
    const byHub = await hub.start({
      policy: only(() => clusterConditions.onHub({ hubs: ['elsewhere'] })),
    });

    expect((await byProfile.create('one', { profile: 'cloud' })).status).toBe(
      403,
    );
    expect((await byHub.create('one')).status).toBe(403);
    expect((await byProfile.create('one')).status).toBe(201);
  });
});

describe('limits', () => {
  it('limits writes per caller, and preflight apart from them', async () => {
    const replica = await hub.start({
      config: { rateLimits: { writesPerMinute: 2 } },
    });
    await replica.create('bad_name');
    await replica.create('bad_name');

    const limited = await replica.create('bad_name');

    expect(limited.status).toBe(429);
    expect(Number(limited.headers.get('retry-after'))).toBeGreaterThan(0);
    expect((await replica.api('POST /preflight', {})).status).toBe(200);
    expect(
      (await replica.create('bad_name', {}, { as: 'administrator' })).status,
    ).toBe(400);
  });

  it('refuses a body that is too large or no JSON, without quoting it', async () => {
    const replica = await hub.start();

    expect(
      await replica.create('big', { sshKey: 'x'.repeat(2 ** 20) }),
    ).toMatchObject({ status: 413, message: 'The body is larger than 1 MB.' });
    const broken = await replica.api(
      'POST /clusters',
      '{"pullSecret": hunter2}',
    );
    expect(broken.status).toBe(400);
    expect(JSON.stringify(broken.body)).not.toContain('hunter2');
    for (const body of ['[]', 'null', '"text"', '7']) {
      expect((await replica.api('POST /preflight', body)).body.ok).toBe(false);
    }
    expect(
      await replica.api('GET /clusters?status=fine&limit=0'),
    ).toMatchObject({
      status: 400,
      message: expect.stringMatching(/status:.*\nlimit:/),
    });
  });

  it('answers 304 to the ETag that it gave', async () => {
    const replica = await hub.start();
    const profiles = await replica.api('GET /profiles');

    const again = await replica.api('GET /profiles', undefined, {
      headers: { 'if-none-match': profiles.headers.get('etag') },
    });

    expect(again.status).toBe(304);
  });
});

it('lets no secret out in a whole life with failures', async () => {
  const replica = await hub.start();
  const markers = {
    registry: 'MARKER0registry0password',
    proxy: 'MARKER0proxy0password',
    key: 'MARKER0private0key',
  };
  const pullSecret = JSON.stringify({
    auths: {
      'registry.example.com': { auth: btoa(`user:${markers.registry}`) },
    },
  });
  const proxyUrl = `http://user:${markers.proxy}@proxy.example.com:3128`;
  const fields = {
    owner: TEAM_A,
    profile: 'dev',
    name: 'discreet',
    pullSecret,
    proxy: { httpProxy: proxyUrl, httpsProxy: proxyUrl },
  };
  const replies = [];
  const send = async (route, body, options) =>
    replies.push(await replica.api(route, body, options));
  const look = () =>
    Promise.all(
      ['', '/health', '/timeline', '/overview'].map(view =>
        send(`GET /clusters/discreet${view}`),
      ),
    );

  for (const wrong of [
    {
      sshKey: `-----BEGIN OPENSSH PRIVATE KEY-----\n${markers.key}\n-----END OPENSSH PRIVATE KEY-----`,
    },
    { pullSecret: `${pullSecret.slice(0, -2)}${markers.registry}` },
    {
      proxy: { httpProxy: `http://user:${markers.proxy}/#@proxy.example.com` },
    },
    { owner: TEAM_B },
    { workers: 999 },
    {},
  ]) {
    for (const route of ['POST /preflight', 'POST /render', 'POST /clusters']) {
      await send(route, { ...fields, ...wrong });
    }
  }
  await replica.untilPhase('discreet', 'running');
  const { kubeconfig } = (
    await replica.api('POST /clusters/discreet/kubeconfig')
  ).body;
  const cluster = await hub.hostedCluster('discreet');
  const admin = await hub.admin.get(
    'v1',
    'Secret',
    cluster.status.kubeconfig.name,
    'clusters',
  );
  const guest = await hub.sandbox.guest('discreet');
  const degraded = {
    type: 'Degraded',
    status: 'True',
    lastTransitionTime: '2020-01-01T00:00:00Z',
    message: `proxyconnect tcp: ${proxyUrl} refused`,
  };
  await guest.admin.patchStatus(
    await guest.admin.get(
      'config.openshift.io/v1',
      'ClusterOperator',
      'insights',
    ),
    { conditions: [degraded] },
  );
  await replica.until(async () =>
    expect(
      JSON.stringify((await replica.api('GET /clusters/discreet/health')).body),
    ).toContain('proxyconnect'),
  );
  await breakCluster(hub.admin, 'discreet', 'proxy');
  await look();
  await replica.until(async () =>
    expect(await replica.timeline('discreet')).toContainEqual(
      expect.objectContaining({ type: 'finding-opened' }),
    ),
  );
  replica.clock.advance(HOUR);
  await replica.until(() =>
    expect(
      replica.notifications.map(({ payload }) => payload.title).join(),
    ).toContain('needs attention'),
  );
  await send('GET /clusters');
  await send('GET /catalog-feed', undefined, { as: 'service' });
  await send('DELETE /clusters/discreet');
  await look();
  await replica.untilGone('discreet');

  const tables = await replica
    .knex('sqlite_master')
    .where({ type: 'table' })
    .pluck('name');
  const database = await Promise.all(tables.map(table => replica.knex(table)));
  const everywhere = JSON.stringify([
    replies,
    replica.logs,
    replica.audit,
    replica.notifications,
    cluster.metadata.annotations,
    database,
  ]);
  const adminKey = /client-key-data: "?([\w+/=]+)/.exec(
    atob(admin.data.kubeconfig),
  )[1];
  const secrets = [
    ...Object.values(markers),
    /token: "?([^\s"]+)/.exec(kubeconfig)[1],
    hub.sandbox.backendToken,
    adminKey,
  ];
  // In base64 a text looks different at each of three offsets.
  const encodings = secret => [
    secret,
    Buffer.from(secret).toString('hex'),
    ...['', 'a', 'ab'].map(pad => btoa(pad + secret).slice(4, -4)),
  ];
  expect(everywhere).toContain('proxy.example.com');
  expect(
    secrets.flatMap(encodings).filter(form => everywhere.includes(form)),
  ).toEqual([]);
  expect(kubeconfig).not.toContain(adminKey);
});
