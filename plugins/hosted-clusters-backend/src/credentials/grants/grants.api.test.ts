import { mockCredentials } from '@backstage/backend-test-utils';
import { AuthorizeResult } from '@backstage/plugin-permission-common';
import { DELEGATION_HEADER } from 'backstage-plugin-hosted-clusters-common/internal';
import { readRecord } from 'backstage-plugin-hosted-clusters-node/internal';
import { applyDeployFile, KubeClient, waitFor } from 'hosted-clusters-sandbox';
import { parse } from 'yaml';
import { CALLERS, TEAM_B } from '../../__testUtils__/callers';
import { demoProfiles } from '../../__testUtils__/demoProfiles';
import { HOUR, MINUTE } from '../../__testUtils__/startReplica';
import { useHub } from '../../__testUtils__/useHub';
import {
  clusterConditions,
  createClusterConditionalDecision,
} from '../../access/rules/conditions';

const hub = useHub({ guests: 'real' });
const GRANTS = '/clusters/shop/grants';
const PODS = '/api/v1/namespaces/default/pods';
const SECRETS = '/api/v1/namespaces/default/secrets';
const GRANTEE = 'user:default/grantee';

const object = (kind, name, rest = {}, apiVersion = 'v1') => ({
  apiVersion,
  kind,
  metadata: { name },
  ...rest,
});

/** A replica, and short ways to use the cluster shop through it. */
async function start({ profile = {}, ...options } = {}) {
  const dev = demoProfiles().find(({ name }) => name === 'dev');
  const replica = await hub.start({
    config: { profiles: [{ ...dev, ...profile }] },
    ...options,
  });
  const ask = (as, body = {}) =>
    replica.api('POST /clusters/shop/kubeconfig', body, { as });
  return {
    ...replica,
    ask,
    share: (subject, more = {}) =>
      replica.api(`POST ${GRANTS}`, { subject, ...more }),
    apply: (manifests, more = {}, caller = {}) =>
      replica.api('POST /clusters/shop/apply', { manifests, ...more }, caller),
    async enter(as = 'grantee', body = {}) {
      const reply = await ask(as, body);
      expect(reply).toMatchObject({ status: 200 });
      const { clusters, users } = parse(reply.body.kubeconfig);
      const { token } = users[0].user;
      const client = new KubeClient({
        url: clusters[0].cluster.server,
        caData: clusters[0].cluster['certificate-authority-data'],
        token,
      });
      const get = path => client.request('GET', path);
      await waitFor(() => get(PODS));
      const claims = JSON.parse(Buffer.from(token.split('.')[1], 'base64url'));
      return { get, claims, expiresAt: reply.body.expiresAt };
    },
  };
}

const untilShutOut = ({ get }) =>
  waitFor(() => expect(get(PODS)).rejects.toThrow(/: 40[13] /));

describe('one cluster with a real API', () => {
  let guest;
  hub.useRunning('shop', { lifetime: '7d' });
  beforeAll(async () => {
    guest = (await hub.sandbox.guest('shop')).admin;
    await hub.createNamespace('gitops');
    await applyDeployFile(hub.admin, 'manage-argocd.yaml', 'gitops');
  });

  describe('a grant', () => {
    it('gives just its role, is audited and told, and ends with its tokens when it is withdrawn', async () => {
      const { api, share, enter, ask, audit, notifications } = await start();
      const role = { apiGroup: 'rbac.authorization.k8s.io', name: 'edit' };
      await guest.create({
        apiVersion: 'rbac.authorization.k8s.io/v1',
        kind: 'RoleBinding',
        metadata: { name: 'owners-accounts', namespace: 'default' },
        roleRef: { ...role, kind: 'ClusterRole' },
        subjects: [
          {
            kind: 'Group',
            name: 'system:serviceaccounts:hosted-clusters-system',
          },
        ],
      });

      expect((await share(' Grantee ')).body).toMatchObject({
        items: [
          { subject: GRANTEE, role: 'view', grantedBy: 'user:default/owner' },
        ],
        roles: ['view', 'cluster-admin'],
      });
      await share('team-b');
      const [user, member, owner] = [
        await enter(),
        await enter('stranger'),
        await enter('owner'),
      ];
      await expect(user.get(SECRETS)).rejects.toThrow(': 403 ');
      expect(user.claims.sub).toMatch(/:user-grantee-\w+$/);
      const actions = await api('GET /clusters/shop/actions', undefined, {
        as: 'grantee',
      });
      expect(
        Object.keys(actions.body).filter(name => actions.body[name].allowed),
      ).toEqual(['kubeconfig']);

      const { body } = await api(`DELETE ${GRANTS}?subject=user:grantee`);
      expect(body.items).toMatchObject([{ subject: TEAM_B }]);
      expect(body.revocationPending).toBeUndefined();
      await untilShutOut(user);
      expect((await ask('grantee')).status).toBe(403);
      await member.get(PODS);
      await owner.get(SECRETS);

      await share('grantee');
      await enter();
      await expect(user.get(PODS)).rejects.toThrow(/: 40[13] /);
      expect(
        audit.filter(({ meta }) => meta.subject === GRANTEE),
      ).toMatchObject([
        { eventId: 'grant-add', meta: { cluster: 'shop', role: 'view' } },
        { eventId: 'grant-withdraw', status: 'succeeded' },
        { eventId: 'grant-add' },
      ]);
      expect(notifications[0].recipients.entityRef).toBe(GRANTEE);
    });

    it('keeps its tokens when it is prolonged, and loses them to another role or a revocation', async () => {
      const { api, share, enter } = await start();
      await share('grantee', { role: 'Cluster-Admin', lifetime: '1h' });
      const admin = await enter();
      await share('grantee', { role: 'cluster-admin' });
      await admin.get(SECRETS);

      expect((await share('grantee')).body.items).toHaveLength(1);
      await untilShutOut(admin);
      const viewer = await enter();
      await api('DELETE /clusters/shop/kubeconfig');
      await untilShutOut(viewer);
    });

    it('ends at its time, on a replica with another database too', async () => {
      const first = await start();
      const { body } = await first.share('grantee', { lifetime: '20m' });
      const user = await first.enter('grantee', { lifetime: '8h' });
      expect(user.claims.exp - user.claims.iat).toBeLessThanOrEqual(20 * 60);
      expect(user.expiresAt <= body.items[0].expiresAt).toBe(true);

      const { api, ask, clock, until, timeline } = await start();
      expect((await api(`GET ${GRANTS}`)).body.items).toEqual(body.items);
      clock.advance(21 * MINUTE);
      expect((await ask('grantee')).status).toBe(403);
      await until(() => expect(user.get(PODS)).rejects.toThrow(/: 40[13] /));
      expect((await timeline('shop')).map(({ message }) => message)).toContain(
        `The grant of view to ${GRANTEE} has ended: its time is up.`,
      );
    });

    it('ends with a transfer, and does not come back with the cluster', async () => {
      const { api, share, enter, ask } = await start();
      await share('grantee');
      const user = await enter();
      const give = owner =>
        api('PATCH /clusters/shop', { owner }, { as: 'administrator' });

      await give('team-b');
      await untilShutOut(user);
      await give('team-a');

      expect((await api(`GET ${GRANTS}`)).body.items).toEqual([]);
      expect((await ask('grantee')).status).toBe(403);
    });

    it('is said to keep its tokens while the guest is down, and loses them later', async () => {
      const { api, share, enter, services, until, clock } = await start();
      await share('grantee');
      const user = await enter();
      const down = jest
        .spyOn(services.fleet, 'guest')
        .mockRejectedValue(new Error('No'));
      const { body } = await api(`DELETE ${GRANTS}?subject=grantee`);
      down.mockRestore();

      expect(body).toMatchObject({ items: [], revocationPending: true });
      clock.advance(MINUTE);
      await until(() => expect(user.get(PODS)).rejects.toThrow(/: 40[13] /));
    });

    it('ends when it is removed on the hub, or its role from the profile, while no backend runs', async () => {
      for (const [annotations, profile] of [
        [{ 'hosted-clusters/grants': null }, {}],
        [{}, { access: { grantableRoles: [] } }],
      ]) {
        const before = await start();
        await before.share('grantee');
        const user = await before.enter();
        await before.stop();
        await hub.annotate('shop', annotations);
        const after = await start({ profile });
        await after.until(() =>
          expect(user.get(PODS)).rejects.toThrow(/: 40[13] /),
        );
        await after.stop();
      }
    });

    it('is refused with the field and the fix', async () => {
      const { api, share } = await start();
      for (const [subject, more, message] of [
        [
          'nobody',
          {},
          'subject: The catalog has no group:nobody or user:nobody.',
        ],
        ['team-a', {}, 'subject: group:default/team-a owns the cluster'],
        ['team-b', { role: 'edit' }, 'role: The roles that can be granted are'],
        ['team-b', { lifetime: 8 }, 'lifetime: This needs a unit'],
      ]) {
        expect(await share(subject, more)).toMatchObject({
          status: 400,
          message: expect.stringContaining(message),
        });
      }
      expect((await api(`DELETE ${GRANTS}`)).status).toBe(400);
      expect((await api(`DELETE ${GRANTS}?subject=team-b`)).status).toBe(404);
      expect((await api(`GET ${GRANTS}`)).body.items).toEqual([]);
    });

    it('counts only as far as a permission policy lets it', async () => {
      const { isOwner, isSharedWith } = clusterConditions;
      let conditions = [isOwner];
      const { share, ask } = await start({
        policy: (permission, claims) =>
          permission.attributes.action === 'read'
            ? { result: AuthorizeResult.ALLOW }
            : createClusterConditionalDecision(permission, {
                anyOf: conditions.map(condition => condition({ claims })),
              }),
      });
      await share('team-b');

      expect((await ask('stranger')).status).toBe(403);
      conditions = [isOwner, isSharedWith];
      expect((await ask('stranger')).status).toBe(200);
    });
  });

  it("revokes owners' tokens of a role that the profile no longer gives, once the guest is back, and no others", async () => {
    const before = await start();
    await before.share('grantee');
    const [owner, holder] = [await before.enter('owner'), await before.enter()];
    await before.stop();

    const { services, until, get, clock, enter, timeline } = await start({
      profile: { access: { role: 'view' } },
    });
    const administrator = await enter('administrator');
    const down = jest
      .spyOn(services.fleet, 'guest')
      .mockRejectedValue(new Error('No'));
    await until(async () => {
      clock.advance(MINUTE);
      expect((await get('shop')).revocationPending).toBe(true);
    });
    down.mockRestore();
    await until(async () => {
      clock.advance(MINUTE);
      expect((await get('shop')).revocationPending).toBeUndefined();
    });

    await untilShutOut(owner);
    await holder.get(PODS);
    await administrator.get(PODS);
    await expect((await enter('owner')).get('/api/v1/secrets')).rejects.toThrow(
      ': 403 ',
    );
    expect(
      (await timeline('shop')).map(({ message }) => message),
    ).toContainEqual(
      expect.stringMatching(/^Revoked the tokens .* role is now view/),
    );
  });

  it('does not give a wider role to the old tokens of an owner who renews before the guest is checked', async () => {
    const before = await start({ profile: { access: { role: 'view' } } });
    const old = await before.enter('owner');
    await before.stop();

    const renewed = await (await start()).enter('owner');

    await waitFor(() => renewed.get('/api/v1/secrets'));
    await expect(old.get('/api/v1/secrets')).rejects.toThrow(/: 40[13] /);
  });

  it('gets a record of its terms if it has none, which revokes nothing', async () => {
    const ACCESS = 'hosted-clusters/access';
    const before = await start();
    const owner = await before.enter('owner');
    await before.stop();
    await hub.annotate('shop', { [ACCESS]: null });

    const { services, pass, get, clock } = await start();
    const down = jest
      .spyOn(services.fleet, 'guest')
      .mockRejectedValue(new Error('No'));
    await pass();
    const { annotations } = (await hub.hostedCluster('shop')).metadata;
    expect(annotations[ACCESS]).toContain('"role":"cluster-admin"');
    clock.advance(MINUTE);
    await pass();
    expect((await get('shop')).revocationPending).toBeUndefined();

    down.mockRestore();
    clock.advance(MINUTE);
    await pass();
    await owner.get(PODS);
  });

  it('has the renewals of a kubeconfig in its timeline once, and each in the audit log', async () => {
    const { ask, timeline, audit, clock } = await start();
    // To the start of a day, so that both fall in the same one.
    clock.advance(24 * HOUR - (clock.now() % (24 * HOUR)));
    await ask('owner', { renewal: true });
    await ask('owner', { renewal: true });
    expect(await timeline('shop')).toMatchObject([{ type: 'credentials' }]);
    expect(audit).toHaveLength(2);
  });

  it('loses the objects of an unfinished sync that is taken back after a restart', async () => {
    const configMap = name => ({
      ...object('ConfigMap', name),
      metadata: { name, namespace: 'default' },
    });
    const find = name => guest.find('v1', 'ConfigMap', name, 'default');
    const isApplied = async () => {
      const record = readRecord(await hub.hostedCluster('shop'));
      return record.bootstrapApplied === record.bootstrapSecret;
    };
    async function sync(manifests, isDone) {
      const replica = await start({ profile: { bootstrap: { manifests } } });
      await replica.api('POST /clusters/shop/sync', {});
      await replica.until(isDone);
      await replica.stop();
    }
    const settled = [configMap('settled')];
    const unserved = object('Gadget', 'unserved', {}, 'unserved.example/v1');

    await sync(settled, isApplied);
    await sync([...settled, configMap('tried'), unserved], async () =>
      expect(await find('tried')).toBeDefined(),
    );
    await sync(settled, isApplied);

    expect(await find('tried')).toBeUndefined();
    expect(await find('settled')).toBeDefined();
  });

  describe('an apply', () => {
    const labels = { app: 'web' };
    const WEB = object(
      'Deployment',
      'web',
      {
        spec: {
          replicas: 2,
          selector: { matchLabels: labels },
          template: {
            metadata: { labels },
            spec: { containers: [{ name: 'web', image: 'web' }] },
          },
        },
      },
      'apps/v1',
    );

    const crdOf = (kind, plural, properties?) =>
      object(
        'CustomResourceDefinition',
        `${plural}.example.com`,
        {
          spec: {
            group: 'example.com',
            scope: 'Namespaced',
            names: { kind, plural },
            versions: [
              {
                name: 'v1',
                served: true,
                storage: true,
                schema: { openAPIV3Schema: { type: 'object', properties } },
              },
            ],
          },
        },
        'apiextensions.k8s.io/v1',
      );

    it('puts namespaces and CRDs first, and a Deployment is seen to roll out', async () => {
      const { api, apply, audit } = await start();
      const crd = crdOf('Mouse', 'mice');
      const mouse = object('Mouse', 'one', {}, 'example.com/v1');

      const reply = await apply([mouse, WEB, crd, object('Namespace', 'web')], {
        namespace: 'web',
      });

      expect(reply).toMatchObject({ status: 200 });
      expect(audit[0].meta.applied).toEqual([
        'Namespace web',
        'CustomResourceDefinition mice.example.com',
        'Mouse web/one',
        'Deployment web/web',
      ]);
      await waitFor(async () =>
        expect(
          (await api('GET /clusters/shop/deployments/web/web')).body.state,
        ).toBe('complete'),
      );
    });

    it('takes a changed CRD together with an object that uses the change', async () => {
      const { apply } = await start();
      for (const field of 'ab') {
        const reply = await apply([
          crdOf('Rat', 'rats', { [field]: { type: 'string' } }),
          object('Rat', field, { [field]: 'new' }, 'example.com/v1'),
        ]);
        expect(reply).toMatchObject({ status: 200 });
      }
    });

    it('refuses two copies of an object, of which one leaves its namespace to the default', async () => {
      const { apply } = await start();
      const first = object('ConfigMap', 'twice', { data: { a: 'b' } });
      const metadata = { name: 'twice', namespace: 'default' };

      expect(
        await apply([first, { ...first, metadata, data: {} }]),
      ).toMatchObject({
        status: 400,
        message: expect.stringContaining('default/twice is given twice'),
      });
      expect(
        await guest.find('v1', 'ConfigMap', 'twice', 'default'),
      ).toBeUndefined();
    });

    it('takes an object as it was read from a cluster', async () => {
      const { apply } = await start();
      await apply([object('ConfigMap', 'saved', { data: { a: 'b' } })]);
      const read = () => guest.get('v1', 'ConfigMap', 'saved', 'default');
      const saved = await read();
      await guest.delete(saved);

      expect(await apply([saved])).toMatchObject({ status: 200 });
      expect((await read()).data).toEqual({ a: 'b' });
    });

    it("has the caller's own role, also in a task that has outlasted their token", async () => {
      const { api, share, apply, clock } = await start();
      const actor = { subject: 'plugin:scaffolder' };
      Object.assign(CALLERS, {
        scaffolder: mockCredentials.service(actor.subject),
        task: mockCredentials.user(GRANTEE, { actor }),
      });
      const { body } = await api('POST /delegations', {}, { as: 'task' });
      const task = {
        as: 'scaffolder',
        headers: { [DELEGATION_HEADER]: body.token },
      };
      const manifests = [object('ConfigMap', 'mine')];
      clock.advance(2 * HOUR);

      await share('grantee');
      expect(await apply(manifests, {}, task)).toMatchObject({
        status: 403,
        message: expect.stringMatching(/user-grantee-\w+" cannot patch/),
      });
      await share('grantee', { role: 'cluster-admin' });
      expect((await apply(manifests, {}, task)).status).toBe(200);
      const kubeconfig = await api('POST /clusters/shop/kubeconfig', {}, task);
      expect(kubeconfig.status).toBe(403);
    });

    it("takes another manager's field only by force, and applies nothing beside an unknown kind", async () => {
      const { apply } = await start();
      const shared = value => ({
        ...object('ConfigMap', 'shared', { data: { value } }),
        metadata: { name: 'shared', namespace: 'default' },
      });
      const read = () => guest.get('v1', 'ConfigMap', 'shared', 'default');
      await guest.create(shared('theirs'));

      expect((await apply([shared('ours')])).status).toBe(409);
      expect(
        await apply([shared('ours'), object('Unknown', 'a')], { force: true }),
      ).toMatchObject({ status: 400 });
      expect((await read()).data.value).toBe('theirs');
      await apply([shared('ours')], { force: true });
      expect((await read()).data.value).toBe('ours');
    });

    it('quotes nothing of a Secret that is refused', async () => {
      const { apply, logs, audit, timeline } = await start();
      const replies = [];
      for (const wrong of [
        { stringData: { pin: 73914682 } },
        { data: { pin: '73914682!' } },
        { stringData: '73914682' },
        // What YAML makes of a missing space, and of an unquoted comma.
        { stringData: { 'pin:73914682': null } },
        { stringData: { pin: 'a', '73914682!]': null } },
      ]) {
        replies.push(await apply([object('Secret', 'pin', wrong)]));
      }
      expect(replies).toMatchObject(
        Array(5).fill({
          status: 400,
          message: expect.stringContaining('Secret default/pin failed'),
        }),
      );
      expect(
        JSON.stringify([replies, logs, audit, await timeline('shop')]),
      ).not.toContain('73914682');
    });
  });

  describe('a registration with Argo CD', () => {
    const argoCd = {
      namespace: 'gitops',
      labels: { stage: 'test', addons: 'on' },
    };
    const secret = (namespace = 'gitops') =>
      hub.admin.find('v1', 'Secret', 'hosted-cluster-clusters-shop', namespace);
    const recorded = async () =>
      (await hub.hostedCluster('shop')).metadata.annotations[
        'hosted-clusters/argo-cd-namespace'
      ];
    const said = async ({ timeline }, pattern) =>
      (await timeline('shop')).filter(({ message }) => pattern.test(message));
    let registered;

    beforeEach(async () => {
      const replica = await start({ profile: { argoCd } });
      await replica.api('POST /clusters/shop/sync', {});
      registered = await replica.until(async () => (await secret()) ?? false);
      await replica.stop();
    });

    afterEach(async () => {
      const left = await hub.admin.list('v1', 'Secret', {
        labelSelector: 'argocd.argoproj.io/secret-type=cluster',
      });
      await Promise.all(left.map(each => hub.admin.delete(each)));
    });

    it('keeps its labels and follows a transfer while the profile has no settings for it', async () => {
      await hub.admin.patch(await hub.hostedCluster('shop'), {
        metadata: { labels: { stage: 'prod' } },
      });
      const { api, until } = await start();
      await api(
        'PATCH /clusters/shop',
        { owner: TEAM_B },
        { as: 'administrator' },
      );

      const labels = await until(async () => {
        const { metadata } = await secret();
        return (
          metadata.labels['hosted-clusters/owner'] === 'team-b' &&
          metadata.labels
        );
      });
      expect(labels).toEqual({
        ...registered.metadata.labels,
        'hosted-clusters/owner': 'team-b',
      });
    });

    it('loses its project when the profile does', async () => {
      for (const project of ['shop', undefined]) {
        const replica = await start({
          profile: { argoCd: { ...argoCd, project } },
        });
        await replica.until(async () =>
          expect((await secret()).data.project).toBe(project && btoa(project)),
        );
        await replica.stop();
      }
    });

    it('is named in the plan for a move to another profile, which it follows without a sync', async () => {
      const dev = demoProfiles().find(({ name }) => name === 'dev');
      const { api } = await hub.start({
        config: { profiles: [dev, { ...dev, name: 'other', argoCd }] },
      });
      const { body } = await api(
        'POST /clusters/shop/preflight',
        { profile: 'other' },
        { as: 'administrator' },
      );
      expect(body.changes[0].detail).toContain('Argo CD follows at once');
    });

    it('is said once, also across a restart, to get no new token while its profile is gone', async () => {
      const profile = { name: 'renamed', argoCd };
      const first = await start({ profile });
      await first.pass();
      await first.stop();
      const second = await start({ profile, knex: first.knex });
      await second.pass();

      expect(await said(second, /token is no longer renewed/)).toHaveLength(1);
    });

    describe('that a sync removes', () => {
      const account = () =>
        guest.find('v1', 'ServiceAccount', 'argo-cd', 'hosted-clusters-system');
      const binding = () =>
        guest.find(
          'rbac.authorization.k8s.io/v1',
          'ClusterRoleBinding',
          'hosted-clusters:argo-cd',
        );
      const untilRemoved = ({ until, clock }) =>
        until(async () => {
          clock.advance(MINUTE);
          expect(await recorded()).toBeUndefined();
        });

      it('loses its Secret at once, and its account and binding when the guest is back', async () => {
        const first = await start();
        jest
          .spyOn(first.services.fleet, 'guest')
          .mockRejectedValue(new Error('No'));
        await first.api('POST /clusters/shop/sync', {});
        await first.until(async () => expect(await secret()).toBeUndefined());
        await first.stop();

        await untilRemoved(await start());
        expect([await account(), await binding()]).toEqual([
          undefined,
          undefined,
        ]);
      });

      it("leaves an account that is not marked as the portal's", async () => {
        const theirs = await guest.patch(await account(), {
          metadata: { labels: { 'hosted-clusters/managed': null } },
        });
        const replica = await start();
        await replica.api('POST /clusters/shop/sync', {});

        await untilRemoved(replica);
        expect([await account(), await binding()]).toEqual([theirs, undefined]);
      });
    });

    it('stays, with a fresh token, until it can be written in a new namespace', async () => {
      await hub.createNamespace('other');
      const replica = await start({
        profile: { argoCd: { ...argoCd, namespace: 'other' } },
      });
      replica.clock.advance(13 * HOUR);
      await replica.until(async () =>
        expect(await said(replica, /Argo CD.*forbidden/)).toHaveLength(1),
      );
      expect(await recorded()).toBe('gitops');
      expect((await secret()).data.config).not.toBe(registered.data.config);

      await applyDeployFile(hub.admin, 'manage-argocd.yaml', 'other');
      await replica.until(async () => {
        replica.clock.advance(MINUTE);
        expect(await secret('other')).toBeDefined();
      });
      expect([await secret(), await recorded()]).toEqual([undefined, 'other']);
      expect(await said(replica, /^Registered with Argo CD/)).toHaveLength(1);
    });
  });

  it('has an Argo CD Secret that follows its labels and a transfer, and goes with it although no profile names Argo CD any more', async () => {
    await hub.annotate('shop', { 'hosted-clusters/argo-cd': 'true' });
    const label = async labels =>
      hub.admin.patch(await hub.hostedCluster('shop'), {
        metadata: { labels },
      });
    const secret = () =>
      hub.admin.find('v1', 'Secret', 'hosted-cluster-clusters-shop', 'gitops');
    const first = await start({
      profile: { argoCd: { namespace: 'gitops', labels: { stage: 'test' } } },
    });
    const untilLabels = (replica, labels) =>
      replica.until(async () => {
        replica.clock.advance(1_000);
        expect((await secret()).metadata.labels).toMatchObject(labels);
      });

    await label({ tier: 'web', stage: 'prod', 'argocd.argoproj.io/a': 'b' });
    await untilLabels(first, {
      tier: 'web',
      stage: 'test',
      'hosted-clusters/owner': 'team-a',
      'hosted-clusters/owner-namespace': 'default',
    });
    await label({ tier: null });
    await first.api(
      'PATCH /clusters/shop',
      { owner: TEAM_B },
      { as: 'administrator' },
    );
    await untilLabels(first, { 'hosted-clusters/owner': 'team-b' });
    await first.until(async () =>
      expect(Object.keys((await secret()).metadata.labels).join()).not.toMatch(
        /tier|argoproj.io\/a/,
      ),
    );
    await first.stop();

    const second = await start();
    await second.api('DELETE /clusters/shop', undefined, { as: 'stranger' });
    await second.untilGone('shop');
    expect(await secret()).toBeUndefined();
  });
});
