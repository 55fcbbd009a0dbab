import { readRecord } from 'backstage-plugin-hosted-clusters-node/internal';
import { waitFor } from 'hosted-clusters-sandbox';
import { handedOverCluster } from './__testUtils__/handedOverCluster';
import { EXAMPLE } from './__testUtils__/pods';
import { useGuest } from './__testUtils__/useGuest';

const RBAC = 'rbac.authorization.k8s.io/v1';
const ENFORCE = 'pod-security.kubernetes.io/enforce';

let admin;
let client;

useGuest({}, guest => ({ admin, client } = guest));

const configMap = (name, data = {}) => ({
  apiVersion: 'v1',
  kind: 'ConfigMap',
  metadata: { name, namespace: 'default' },
  data,
});

const binding = (name, role) => ({
  apiVersion: RBAC,
  kind: 'ClusterRoleBinding',
  metadata: { name },
  roleRef: {
    apiGroup: 'rbac.authorization.k8s.io',
    kind: 'ClusterRole',
    name: role,
  },
  subjects: [
    { apiGroup: 'rbac.authorization.k8s.io', kind: 'Group', name: 'ci' },
  ],
});

const find = ({ apiVersion, kind, metadata }) =>
  admin.find(apiVersion, kind, metadata.name, metadata.namespace);

const listing = (...manifests) => ({ bootstrap: { manifests } });

async function handOver(name, ...manifests) {
  const cluster = await handedOverCluster(client, name, manifests);
  await admin.create(cluster.secret);
  const check = cluster.replica();
  await check();
  cluster.notes.length = 0;
  const applied = async () => readRecord(await cluster.read()).bootstrapApplied;
  return { ...cluster, check, applied };
}

it('gives the guest its new settings wholly, records that, and calls none of it drift', async () => {
  const { sync, check, applied, notes } = await handOver(
    'whole',
    configMap('whole-settings', { kept: 'a', dropped: 'b' }),
    binding('whole-ci', 'cluster-admin'),
    binding('whole-old', 'cluster-admin'),
  );
  const name = await sync(
    listing(
      configMap('whole-settings', { kept: 'a' }),
      binding('whole-ci', 'view'),
      configMap('whole-new'),
    ),
  );
  await check();

  expect((await find(configMap('whole-settings'))).data).toEqual({ kept: 'a' });
  expect((await find(binding('whole-ci'))).roleRef.name).toBe('view');
  expect(await find(configMap('whole-new'))).toBeDefined();
  expect(await find(binding('whole-old'))).toBeUndefined();
  expect(await applied()).toBe(name);
  expect(await check()).toMatchObject({ state: 'complete', written: false });
  expect(notes).toEqual([
    expect.stringContaining('Removed ClusterRoleBinding whole-old,'),
    'The new settings are in force inside the cluster.',
  ]);
});

it.each([
  ['that it made', 'fresh', false],
  ['that was applied with stringData', 'plain', true],
])(
  'removes a key that has left the stringData of a Secret %s',
  async (_, name, exists) => {
    const secret = stringData => ({
      ...configMap(`${name}-login`, { kept: btoa('a'), both: btoa('data') }),
      kind: 'Secret',
      stringData,
    });
    const first = secret({ both: 'text', dropped: 'b' });
    if (exists) {
      await client.apply(first);
    }
    const { sync, check } = await handOver(name, first);
    await sync(listing(secret({ both: 'é {{ cluster.name }}' })));
    await check();

    expect((await find(first)).data).toEqual({
      kept: btoa('a'),
      both: Buffer.from(`é ${name}`).toString('base64'),
    });
  },
);

it("leaves what it did not make, and what may hold users' data", async () => {
  const theirs = await admin.create(configMap('left-theirs', { own: 'a' }));
  const namespace = {
    apiVersion: 'v1',
    kind: 'Namespace',
    metadata: { name: 'left' },
  };
  const claim = {
    apiVersion: 'v1',
    kind: 'PersistentVolumeClaim',
    metadata: { name: 'data', namespace: 'left' },
    spec: {
      accessModes: ['ReadWriteOnce'],
      resources: { requests: { storage: '1Gi' } },
    },
  };
  const login = { ...configMap('left-login'), kind: 'Secret' };
  const { sync, check, notes } = await handOver(
    'left',
    { ...login, stringData: { seed: 'e' } },
    configMap('left-theirs', { added: 'b' }),
    configMap('left-filled', { seed: 'c' }),
    namespace,
    claim,
  );
  await admin.patch(configMap('left-filled'), { data: { users: 'd' } });
  await admin.apply({ ...login, data: undefined, stringData: { users: 'f' } });
  await sync(listing(configMap('left-other')));
  await check();

  expect(await find(theirs)).toMatchObject({
    metadata: { uid: theirs.metadata.uid },
  });
  expect((await find(theirs)).data).toEqual({ own: 'a' });
  expect((await find(configMap('left-filled'))).data).toEqual({ users: 'd' });
  expect(await find(login)).toMatchObject({ data: { users: btoa('f') } });
  for (const object of [namespace, claim]) {
    expect((await find(object)).metadata.deletionTimestamp).toBeUndefined();
  }
  expect(notes).toEqual([
    expect.stringMatching(/Left in place.*PersistentVolumeClaim left\/data/),
  ]);
});

it('removes what the last release applied, which has no mark', async () => {
  const old = binding('unmarked-old', 'cluster-admin');
  await client.apply(old);
  const { sync, check } = await handOver('unmarked', old);
  expect((await find(old)).metadata.annotations).toBeUndefined();
  await sync(listing(configMap('unmarked-new')));
  await check();

  expect(await find(old)).toBeUndefined();
});

it('repairs drift from the new settings, also on a replica whose cache has the old', async () => {
  const old = configMap('lagging-old');
  const { sync, check, replica, read } = await handOver('lagging', old);
  const cached = await read();
  await sync(listing(configMap('lagging-new')));
  await check();
  await admin.delete(configMap('lagging-new'));

  await replica()({ cached });
  await check();

  expect(await find(old)).toBeUndefined();
  expect(await find(configMap('lagging-new'))).toBeDefined();
});

it('records nothing while a manifest is refused, and removes what that sync left when another follows', async () => {
  const { sync, check, replica, applied } = await handOver(
    'refused',
    configMap('refused-first'),
  );
  await sync(
    listing(
      configMap('refused-second'),
      configMap('refused-bad', { 'no key': 'x' }),
    ),
  );

  expect(await check()).toMatchObject({
    state: 'complete',
    message: expect.stringContaining('refused-bad could not be applied'),
  });
  expect(await applied()).toBe('refused-bootstrap');

  const name = await sync(listing(configMap('refused-third')));

  expect((await replica()()).message).toBeUndefined();
  expect(await applied()).toBe(name);
  expect(await find(configMap('refused-second'))).toBeUndefined();
});

it('takes off admission and pod security when the profile drops them', async () => {
  const { sync, check, applied } = await handOver(
    'strict',
    configMap('strict-settings'),
  );
  const until = name =>
    waitFor(async () => {
      await check();
      expect(await applied()).toBe(name);
    });
  const policies = () =>
    admin.list('admissionregistration.k8s.io/v1', 'ValidatingAdmissionPolicy');
  const level = async () =>
    (await admin.get('v1', 'Namespace', 'workspace')).metadata.labels[ENFORCE];
  const { RunOnceDuration } = EXAMPLE.pluginConfig;

  await until(
    await sync({
      admission: { pluginConfig: { RunOnceDuration } },
      bootstrap: { podSecurity: 'baseline' },
    }),
  );
  expect(await policies()).toHaveLength(1);
  expect(await level()).toBe('baseline');

  await until(await sync(listing(configMap('strict-settings'))));
  expect(await policies()).toEqual([]);
  expect(await level()).toBeUndefined();
  expect((await check()).admission).toBeUndefined();
});
