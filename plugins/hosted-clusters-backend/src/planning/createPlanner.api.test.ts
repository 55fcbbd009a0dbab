import {
  hubCrds,
  hubObjects,
  installCrds,
  waitFor,
} from 'hosted-clusters-sandbox';
import { TEAM_A } from '../__testUtils__/callers';
import { demoProfiles } from '../__testUtils__/demoProfiles';
import { SSH_KEY } from '../__testUtils__/sshKey';
import { useHub } from '../__testUtils__/useHub';
import { createPlanner } from './createPlanner';

const hub = useHub({});
const RBAC = 'rbac.authorization.k8s.io/v1';
const PROXY = 'http://me:hunter2@proxy.testlab.local:80';

const finding = (severity, field, text) => ({
  severity,
  field,
  message: expect.stringMatching(text),
});

const preflight = async (replica, fields = {}) =>
  (
    await replica.api('POST /preflight', {
      name: 'shop',
      owner: TEAM_A,
      profile: 'dev',
      ...fields,
    })
  ).body;

/** A change on the hub reaches preflight through a watch, a moment later. */
const soon = check => waitFor(check, { intervalMs: 20 });

const findingsOf = async (replica, fields) =>
  (await preflight(replica, fields)).findings;

const undos = [];
afterEach(async () => {
  for (const undo of undos.splice(0).reverse()) {
    await undo();
  }
});

const seeded = kind => hubObjects().filter(object => object.kind === kind);

async function remove(kind) {
  for (const object of seeded(kind)) {
    await hub.admin.delete(object);
    undos.push(() => hub.admin.create(object));
  }
}

async function change(objects, patch, undo) {
  for (const object of objects) {
    await hub.admin.patch(object, patch);
    undos.push(() => hub.admin.patch(object, undo));
  }
}

async function add(object) {
  await hub.admin.create(object);
  undos.push(() => hub.admin.delete(object));
}

it('refuses a disconnected profile until the hub has a mirror set for its release', async () => {
  const source = 'quay.io/openshift-release-dev/ocp-release';
  const mirrors = [{ source, mirrors: ['quay.io/mirror/release'] }];
  const [dev] = demoProfiles();
  const image = `${source}@sha256:${'0'.repeat(64)}`;
  const versions = [{ image, version: '4.20.8', architectures: ['amd64'] }];
  const replica = await hub.start({
    config: { profiles: [{ ...dev, versions, disconnected: { mirrors } }] },
  });
  await soon(async () =>
    expect(await findingsOf(replica)).toContainEqual(
      finding('error', 'profile', /ImageDigestMirrorSet/),
    ),
  );

  await add({
    apiVersion: 'config.openshift.io/v1',
    kind: 'ImageDigestMirrorSet',
    metadata: { name: 'release' },
    spec: { imageDigestMirrors: mirrors },
  });

  await soon(async () => expect(await findingsOf(replica)).toEqual([]));
});

describe("the demo's profiles", () => {
  it('each create a cluster, which comes up, and delete it', async () => {
    const replica = await hub.start();
    await Promise.all(
      Object.entries({ dev: 'amd64', metal: 'arm64', cloud: 'arm64' }).map(
        async ([profile, arch]) => {
          const name = `on-${profile}`;
          expect(
            await replica.create(name, {
              profile,
              arch,
              workers: 1,
              memory: '6Gi',
            }),
          ).toMatchObject({ status: 201 });
          await replica.untilPhase(name, 'running');
          await replica.api(`DELETE /clusters/${name}`);
          await replica.untilGone(name);
          expect(await hub.objectsOf(name)).toEqual([]);
        },
      ),
    );
    expect(
      await hub.admin.find(RBAC, 'Role', 'capi-provider-role', 'agents'),
    ).toBeDefined();
    expect(await hub.objectsOf('shared')).toEqual([
      'Secret/shared-pull-secret',
    ]);
  });

  it('each take every field of a request, show no secret, and write nothing', async () => {
    const replica = await hub.start();
    for (const profile of ['dev', 'metal', 'cloud']) {
      const result = await preflight(replica, {
        profile,
        version: 'stable-4.20',
        arch: 'x86_64',
        workers: '6',
        cores: 8,
        memory: '32 GB',
        lifetime: '1w',
        sshKey: `${SSH_KEY} me\r\n`,
        pullSecret: '{"auths": {"registry.example.com": {"auth": "hunter2"}}}',
        network: { clusterCidr: '10.200.0.0/14', serviceCidr: '172.29.0.0/16' },
        proxy: {
          httpProxy: PROXY,
          httpsProxy: PROXY,
          noProxy: 'testlab.local; 192.168.0.0/16',
          trustedCA: atob(hub.sandbox.hub.caData),
        },
        admission: {
          pluginConfig: {
            RunOnceDuration: {
              configuration: { activeDeadlineSecondsOverride: 60 },
            },
          },
        },
      });
      expect(
        result.findings.filter(({ severity }) => severity === 'error'),
      ).toEqual([]);
      expect(result.manifests.map(({ kind }) => kind)).toEqual(
        expect.arrayContaining([
          'HostedCluster',
          'Secret',
          'ConfigMap',
          'NodePool',
        ]),
      );
      expect(JSON.stringify([result, replica.logs])).not.toMatch(
        /hunter2|aHVudGVy/,
      );
    }
    expect(await hub.objectsOf('shop')).toEqual([]);
  });

  it('have no finding for a plain request, from the first request on', async () => {
    const replica = await hub.start();
    for (const profile of ['dev', 'metal', 'cloud']) {
      expect(await preflight(replica, { profile })).toMatchObject({
        ok: true,
        findings: [],
      });
    }
  });
});

it('gives all findings at once, worst first, and the same to a create', async () => {
  const replica = await hub.start();
  const fields = {
    workers: 7,
    memory: 2048,
    version: '4.12',
    network: { clusterCidr: '10.128.0.0/14' },
    proxy: { noProxy: 'a.example' },
  };
  const { findings } = await preflight(replica, fields);
  expect(findings.map(({ severity, field }) => `${severity} ${field}`)).toEqual(
    [
      'error memory',
      'error version',
      'error workers',
      'error network.clusterCidr',
      'warning proxy.noProxy',
    ],
  );
  expect(await replica.create('shop', fields)).toMatchObject({
    status: 400,
    body: { error: { findings } },
  });
});

it('refuses a body that is too large or too deep, and says what the limit is', async () => {
  const replica = await hub.start();
  expect(
    await replica.api('POST /preflight', { sshKey: 'a'.repeat(2 ** 20) }),
  ).toMatchObject({
    status: 413,
    message: expect.stringContaining('1 MB'),
  });
  const deep = `{"name": "shop", "owner": "team-a", "profile": "dev", "admission": ${'['.repeat(200_000)}${']'.repeat(200_000)}}`;
  expect((await replica.api('POST /preflight', deep)).body.findings).toEqual([
    finding('error', 'admission', /32 levels/),
  ]);
});

describe("a hub's facts", () => {
  const arm = {
    key: 'kubernetes.io/arch',
    value: 'arm64',
    effect: 'NoSchedule',
  };
  const wildcards = wildcardPolicy => ({
    spec: { routeAdmission: { wildcardPolicy } },
  });
  const versions = list => ({
    data: { 'supported-versions': JSON.stringify({ versions: list }) },
  });
  const nodesOf = (arch, taints) => ({
    metadata: { labels: { 'kubernetes.io/arch': arch } },
    spec: { taints },
  });
  const makeArm = () =>
    change(seeded('Node'), nodesOf('arm64', [arm]), nodesOf('amd64', null));

  it.each([
    [
      'its StorageClass goes',
      () => remove('StorageClass'),
      {},
      finding('error', 'profile', /no default StorageClass/),
    ],
    [
      'its pull secret goes',
      () => remove('Secret'),
      {},
      finding('error', 'pullSecret', /shared-pull-secret.*does not exist/),
    ],
    [
      'its operator goes',
      () => remove('Deployment'),
      {},
      finding('warning', 'profile', /No HyperShift operator/),
    ],
    [
      'wildcard routes are turned off',
      () =>
        change(
          seeded('IngressController'),
          wildcards(null),
          wildcards('WildcardsAllowed'),
        ),
      {},
      finding('error', 'profile', /wildcard routes/),
    ],
    [
      'its Route API goes',
      () => {
        const [crd] = hubCrds().filter(
          ({ spec }) => spec.names.kind === 'Route',
        );
        undos.push(() => installCrds(hub.admin, [crd]));
        return hub.admin.delete(crd);
      },
      { profile: 'cloud' },
      finding('error', 'profile', /through Routes.*does not serve/),
    ],
    [
      'its operator drops a version',
      () =>
        change(seeded('ConfigMap'), versions(['4.19']), {
          data: seeded('ConfigMap')[0].data,
        }),
      {},
      finding('error', 'version', /does not support 4.20.8.*Offered: 4.19.20/),
    ],
    [
      'its nodes become Arm ones',
      makeArm,
      { profile: 'cloud' },
      finding('info', 'profile', /gets a toleration/),
    ],
    [
      'its nodes cannot run a release',
      makeArm,
      { profile: 'cloud', version: '4.19' },
      finding('error', 'version', /all arm64/),
    ],
    [
      'its Agents lose their approval',
      async () => {
        const all = await hub.admin.list(
          'agent-install.openshift.io/v1beta1',
          'Agent',
        );
        const arms = all
          .filter(({ metadata }) => metadata.name.startsWith('arm64'))
          .slice(1);
        await change(
          arms,
          { spec: { approved: false } },
          { spec: { approved: true } },
        );
      },
      { profile: 'metal', arch: 'arm64' },
      finding('error', 'workers', /1 free, approved arm64 Agent /),
    ],
  ])('are followed when %s', async (_, act, fields, expected) => {
    const replica = await hub.start();
    expect((await preflight(replica, fields)).findings).toEqual([]);
    await act();
    await soon(async () =>
      expect(await findingsOf(replica, fields)).toEqual([expected]),
    );
  });

  it('include the domain that its Routes get, which KubeVirt clusters lie under', async () => {
    await change(
      seeded('Ingress'),
      { spec: { appsDomain: 'own.example.com' } },
      { spec: { appsDomain: null } },
    );
    const { manifests } = await preflight(await hub.start(), {
      proxy: { httpsProxy: PROXY },
    });
    expect(manifests[0].spec.configuration.proxy.noProxy).toContain(
      '.apps.shop.own.example.com',
    );
  });

  it('give warnings, and no refusal, when the portal may not read them', async () => {
    const role = await hub.admin.get(
      RBAC,
      'ClusterRole',
      'hosted-clusters-view',
    );
    const rules = role.rules.filter(({ apiGroups }) =>
      apiGroups.includes('hypershift.openshift.io'),
    );
    rules.push({ apiGroups: [''], resources: ['namespaces'], verbs: ['get'] });
    await change([role], { rules }, { rules: role.rules });

    const replica = await hub.start();

    await soon(async () =>
      expect(await findingsOf(replica, {})).toEqual(
        [
          'network configuration',
          'Deployment',
          'supported-versions',
          'Nodes',
          'StorageClasses',
          'IngressController',
        ].map(fact => finding('warning', 'profile', `cannot read .*${fact}`)),
      ),
    );
    expect((await replica.create('blind', { profile: 'metal' })).status).toBe(
      201,
    );
  });

  it('include its ClusterImageSets, which a profile can offer', async () => {
    const [dev] = demoProfiles();
    const replica = await hub.start({
      config: {
        profiles: [{ ...dev, versions: undefined, clusterImageSets: {} }],
      },
    });
    expect(
      (await preflight(replica, { version: '4.19' })).manifests[0].spec.release
        .image,
    ).toMatch(/:4.19.20-x86_64$/);
    expect(
      (await replica.api('GET /profiles')).body.items[0].versions.map(
        ({ version }) => version,
      ),
    ).toEqual(['4.20.8', '4.19.20']);
  });

  it('cost a request no list, but one read and the dry runs', async () => {
    const replica = await hub.start();
    await preflight(replica);
    const { planner, fleet } = replica.services;
    const json = jest.spyOn(fleet.hub('sandbox').client.transport, 'json');
    await planner.plan({
      request: { name: 'shop' },
      findings: [],
      profile: planner.profile('dev'),
      hub: fleet.hub('sandbox'),
      now: new Date(),
    });
    const ours = json.mock.calls
      .map(([call]) => call)
      .filter(({ path }) =>
        /\/namespaces\/clusters\/|storageclasses|agents/.test(path),
      );
    expect(ours.map(({ method, query }) => query?.dryRun ?? method)).toEqual([
      'GET',
      'All',
      'All',
      'All',
      'All',
    ]);
  });
});

describe('the dry run', () => {
  it("refuses a name whose parts would take another's object", async () => {
    expect(
      (await preflight(await hub.start(), { name: 'shared' })).findings,
    ).toEqual([
      finding(
        'error',
        'name',
        /Secret clusters\/shared-pull-secret.*Choose another name/,
      ),
    ]);
  });

  it('says only that a name is taken when the cluster exists', async () => {
    const replica = await hub.start();
    await replica.create('shop');
    expect((await preflight(replica)).findings).toEqual([
      finding('error', 'name', /is taken/),
    ]);
  });

  it('says once that the portal may not create in a namespace', async () => {
    const [dev] = demoProfiles();
    const profiles = [
      {
        ...dev,
        namespace: 'default',
        pullSecret: { name: 'shared-pull-secret', namespace: 'clusters' },
      },
    ];
    expect(
      (await preflight(await hub.start({ config: { profiles } }))).findings,
    ).toEqual([
      finding('error', 'profile', /may not create .* in namespace default/),
    ]);
  });

  it("passes on a policy's own sentence", async () => {
    const apiVersion = 'admissionregistration.k8s.io/v1';
    const metadata = { name: 'odd-pools' };
    const resourceRules = [
      {
        apiGroups: ['*'],
        apiVersions: ['*'],
        operations: ['CREATE'],
        resources: ['nodepools'],
      },
    ];
    const validations = [
      {
        expression: 'object.spec.replicas != 5',
        message: 'Five is not allowed here',
      },
    ];
    await add({
      apiVersion,
      kind: 'ValidatingAdmissionPolicy',
      metadata,
      spec: { matchConstraints: { resourceRules }, validations },
    });
    await add({
      apiVersion,
      kind: 'ValidatingAdmissionPolicyBinding',
      metadata,
      spec: { policyName: metadata.name, validationActions: ['Deny'] },
    });

    const replica = await hub.start();
    await soon(async () =>
      expect(await findingsOf(replica, { workers: 5 })).toEqual([
        finding(
          'error',
          'profile',
          /^Hub sandbox refuses the NodePool: Five is not allowed here\. /,
        ),
      ]),
    );
  });
});

it("runs a module's platform and checks, and refuses when one of them breaks", async () => {
  const { services } = await hub.start();
  const errors = [];
  const profile = { ...services.planner.profile('dev'), platform: 'Own' };
  const planner = createPlanner({
    fleet: services.fleet,
    profiles: [profile],
    platforms: [
      {
        type: 'Own',
        architectures: ['amd64'],
        render: () => ({
          hostedCluster: { spec: { fips: true } },
          nodePool: {},
        }),
      },
    ],
    checks: [
      ({ hostedCluster }) => [
        {
          severity: 'info',
          field: '',
          message: `fips is ${hostedCluster.spec.fips}`,
        },
      ],
      function careless({ settings }) {
        throw new Error(settings.proxy.httpsProxy);
      },
    ],
    logger: { error: line => errors.push(line) },
  });

  const request = { name: 'shop', proxy: { httpsProxy: PROXY } };
  const { findings } = await planner.plan({
    request,
    findings: [],
    profile,
    hub: planner.chooseHub(profile),
    now: new Date(),
  });

  expect(findings).toEqual(
    expect.arrayContaining([
      finding('info', '', /fips is true/),
      finding('error', '', /careless broke/),
    ]),
  );
  expect(errors).toEqual([expect.stringContaining('careless')]);
  expect(JSON.stringify([findings, errors])).not.toContain('hunter2');
});

it('says so when the hub has no HyperShift', async () => {
  const replica = await hub.start();
  const crd = await hub.admin.get(
    'apiextensions.k8s.io/v1',
    'CustomResourceDefinition',
    'nodepools.hypershift.openshift.io',
  );
  const { versions } = crd.spec;
  await change(
    [crd],
    {
      spec: {
        versions: versions.map(version => ({ ...version, served: false })),
      },
    },
    { spec: { versions } },
  );
  await soon(async () =>
    expect(await findingsOf(replica, {})).toEqual([
      finding('error', 'profile', /HyperShift is not installed/),
    ]),
  );
});
