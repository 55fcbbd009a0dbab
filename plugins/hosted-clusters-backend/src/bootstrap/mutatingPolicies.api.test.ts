import * as fc from 'fast-check';
import { waitFor } from 'hosted-clusters-sandbox';
import {
  amountsOf,
  MI,
  override,
  thousandths,
} from './__testUtils__/arithmetic';
import { guestBootstrap } from './__testUtils__/guestBootstrap';
import {
  admit,
  containers,
  createNamespace,
  EXAMPLE,
  ONE_GI,
  ONE_GI_OVERRIDDEN,
  resourcesOf,
} from './__testUtils__/pods';
import { useGuest } from './__testUtils__/useGuest';

const SEED = 20_240_607;
const POLICIES = 'admissionregistration.k8s.io/v1beta1';
const PERCENTAGES = EXAMPLE.pluginConfig.ClusterResourceOverride.configuration;

let admin;
let client;

useGuest(
  {
    mutatingAdmissionPolicy: true,
    flags: ['--runtime-config=admissionregistration.k8s.io/v1alpha1=true'],
  },
  guest => ({ admin, client } = guest),
);

async function overridden(resources, metadata = {}) {
  const spec = { containers: containers('main', resources) };
  return resourcesOf(await admit(admin, spec, metadata))[0];
}

/** A policy that replaces another passes the proof at once, so this waits for the new arithmetic. */
async function enforce(configuration) {
  const pluginConfig = {
    ...EXAMPLE.pluginConfig,
    ClusterResourceOverride: { configuration },
  };
  await guestBootstrap(client, { admission: { pluginConfig } }).complete();
  await waitFor(async () =>
    expect(amountsOf(await overridden(ONE_GI))).toEqual(
      override(ONE_GI, configuration),
    ),
  );
}

const quantity = (amount, ...units) =>
  fc.tuple(amount, fc.constantFrom(...units)).map(parts => parts.join(''));
const upTo = max => fc.integer({ min: 1, max });
const sometimes = arbitrary =>
  fc.option(arbitrary, { nil: undefined, freq: 3 });
const fraction = fc.tuple(fc.nat(64), upTo(999)).map(parts => parts.join('.'));
const cpu = fc.oneof(quantity(upTo(16_000), 'm'), fraction);
const wholeMemory = fc.oneof(
  quantity(upTo(5000), 'Ki', 'Mi', 'Gi', 'k', 'M', 'G', 'e6'),
  quantity(upTo(2 ** 31 - 1), '', 'Ki', 'k'),
  quantity(upTo(64), 'Ti', 'T', '.5Gi', '.25Gi', '.5G', '.001G'),
);

/** A valid container's resources. Of two amounts, the smaller is the request. */
function resourcesWith(memory) {
  const pair = amount =>
    fc
      .tuple(sometimes(amount), sometimes(amount))
      .map(([a, b]) =>
        a && b && thousandths(a) > thousandths(b) ? [b, a] : [a, b],
      );
  return fc.tuple(pair(cpu), pair(memory)).map(([c, m]) => ({
    requests: { cpu: c[0], memory: m[0] },
    limits: { cpu: c[1], memory: m[1] },
  }));
}

function podsWith(memory, most) {
  const some = minLength =>
    fc.array(resourcesWith(memory), { minLength, maxLength: most });
  return fc.tuple(some(0), some(1), fc.nat(most)).map(([init, main, n]) => ({
    initContainers: containers('init', ...init).map((each, index) => ({
      ...each,
      restartPolicy: index === n ? 'Always' : undefined,
    })),
    containers: containers('main', ...main),
  }));
}

describe("with the operators' example", () => {
  let found;
  beforeAll(async () => {
    found = await guestBootstrap(client, { admission: EXAMPLE }).complete();
  });

  it('chooses the policy API that discovery offers', () => {
    expect(found).toMatchObject({
      state: 'complete',
      admission: [
        { plugin: 'RunOnceDuration', mechanism: 'MutatingAdmissionPolicy' },
        {
          plugin: 'ClusterResourceOverride',
          mechanism: 'MutatingAdmissionPolicy',
        },
      ],
    });
  });

  it.each([
    ['512Mi', '1', '60m', '307Mi'],
    ['1Gi', '2', '120m', '614Mi'],
    ['1G', '1862m', '111m', '600M'],
    ['1Mi', '1m', '1m', '1Mi'],
    ['100Ki', '1m', '1m', '100Ki'],
    ['128m', '1m', '1m', '128m'],
  ])(
    'gives each kind of container with a limit of %s a CPU limit of %s, and requests of %s and %s',
    async (memory, cpuLimit, cpuRequest, memoryRequest) => {
      const asked = { limits: { memory } };
      const [init, sidecar] = containers('init', asked, asked);
      const pod = await admit(admin, {
        initContainers: [init, { ...sidecar, restartPolicy: 'Always' }],
        containers: containers('main', asked, asked),
      });
      expect(resourcesOf(pod)).toEqual(
        Array(4).fill({
          limits: { cpu: cpuLimit, memory },
          requests: { cpu: cpuRequest, memory: memoryRequest },
        }),
      );
    },
  );

  it.each([
    ['Never', undefined, 3600],
    ['OnFailure', undefined, 3600],
    ['Never', 60, 60],
    ['Never', 3601, 3600],
    ['Always', undefined, undefined],
    ['Always', 7200, 7200],
    [undefined, undefined, undefined],
  ])(
    'gives a pod with restartPolicy %s and a deadline of %s a deadline of %s',
    async (restartPolicy, activeDeadlineSeconds, expected) => {
      const pod = await admit(admin, { restartPolicy, activeDeadlineSeconds });
      expect(pod.spec.activeDeadlineSeconds).toBe(expected);
    },
  );

  it.each([
    ['no resources', undefined, {}],
    ['only requests', { requests: { cpu: '3', memory: '5Gi' } }, undefined],
    [
      'limits of zero',
      {
        limits: { cpu: '0', memory: '0' },
        requests: { cpu: '0', memory: '0' },
      },
      undefined,
    ],
    [
      'a limit too large to reckon with',
      { limits: { memory: '7Ei' }, requests: { memory: '1Gi' } },
      undefined,
    ],
    [
      'only a CPU limit',
      { limits: { cpu: '500m' } },
      { limits: { cpu: '500m' }, requests: { cpu: '30m' } },
    ],
    [
      'a CPU request above its new limit',
      { limits: { cpu: '8', memory: '1Gi' }, requests: { cpu: '8' } },
      ONE_GI_OVERRIDDEN,
    ],
    [
      'other resources',
      { limits: { memory: '1Gi', 'example.com/gpu': '1' } },
      {
        limits: { ...ONE_GI_OVERRIDDEN.limits, 'example.com/gpu': '1' },
        requests: { ...ONE_GI_OVERRIDDEN.requests, 'example.com/gpu': '1' },
      },
    ],
  ])('admits a container with %s', async (_, asked, expected) => {
    expect(await overridden(asked)).toEqual(expected ?? asked);
  });

  it('acts on a pod that repeats a variable and a port', async () => {
    const [main] = containers('main', ONE_GI);
    const env = ['1', '2'].map(value => ({ name: 'A', value }));
    const ports = Array(2).fill({ containerPort: 80 });
    const pod = await admit(admin, { containers: [{ ...main, env, ports }] });
    expect(resourcesOf(pod)).toEqual([ONE_GI_OVERRIDDEN]);
    expect(pod.spec.containers[0].env).toEqual(env);
  });

  it('stays within the cost limit on a pod of 200 containers', async () => {
    const many = containers('main', ...Array(200).fill(ONE_GI));
    expect(resourcesOf(await admit(admin, { containers: many }))).toEqual(
      Array(200).fill(ONE_GI_OVERRIDDEN),
    );
  });

  it("notes what was asked for, beside the pod's own annotations", async () => {
    const { metadata } = await admit(admin, {}, { annotations: { a: 'b' } });
    expect(metadata.annotations).toEqual({
      a: 'b',
      'hosted-clusters/requested-resources': 'main-0:1Gi::',
    });
  });

  it('admits a pod whose annotations are as large as they may be', async () => {
    const annotations = { a: 'x'.repeat(256 * 1024 - 1) };
    const pod = await admit(admin, {}, { annotations });
    expect(pod.spec.activeDeadlineSeconds).toBe(3600);
  });

  it.each([
    [{}, ONE_GI_OVERRIDDEN],
    [{ limits: { cpu: '4', memory: '2Gi' } }, ONE_GI_OVERRIDDEN],
    [
      { limits: { cpu: '1' } },
      { limits: { memory: '1Gi' }, requests: { memory: '614Mi' } },
    ],
    [
      { requests: { cpu: '100m', memory: '100Mi' } },
      { limits: { memory: '1Gi' }, requests: { memory: '100Mi' } },
    ],
  ])(
    'overrides what fits within pod-level resources of %j',
    async (resources, expected) => {
      const memory = resources.requests?.memory;
      const pod = await admit(admin, {
        resources,
        containers: containers('main', { ...ONE_GI, requests: { memory } }),
      });
      expect(resourcesOf(pod)).toEqual([expected]);
    },
  );

  it.each([
    ['kube-system', true],
    ['kube-later', true],
    ['openshift', true],
    ['openshift-monitoring', true],
    ['kubeflow', false],
    ['my-openshift', false],
  ])('holds namespace %s exempt: %s', async (namespace, exempt) => {
    await createNamespace(admin, namespace);
    const pod = await admit(admin, {}, { namespace });
    expect([pod.spec.activeDeadlineSeconds, ...resourcesOf(pod)]).toEqual(
      exempt
        ? [undefined, { ...ONE_GI, requests: { memory: '1Gi' } }]
        : [3600, ONE_GI_OVERRIDDEN],
    );
  });

  it('lets a stored pod be updated', async () => {
    const pod = await admin.create(await admit(admin));
    const updated = await admin.patch(pod, {
      metadata: { labels: { a: 'b' } },
    });
    expect(resourcesOf(updated)).toEqual([ONE_GI_OVERRIDDEN]);
    await admin.delete(pod);
  });

  it('comes within 1m and 1Mi of the arithmetic on fractional limits', async () => {
    const limits = fc.array(quantity(fraction, 'Mi', 'Gi', 'M', 'G'), {
      minLength: 10,
    });
    const distance = (a, b) => (a > b ? a - b : b - a);
    await fc.assert(
      fc.asyncProperty(limits, async memories => {
        const asked = memories.map(memory => ({ limits: { memory } }));
        const spec = { containers: containers('main', ...asked) };
        resourcesOf(await admit(admin, spec)).forEach((resources, index) => {
          const got = amountsOf(resources);
          const due = override(asked[index], PERCENTAGES);
          expect(distance(got.cpuLimit, due.cpuLimit)).toBeLessThan(2n);
          expect(distance(got.cpuRequest, due.cpuRequest)).toBeLessThan(2n);
          expect(
            distance(got.memoryRequest, due.memoryRequest),
          ).toBeLessThanOrEqual(MI);
        });
      }),
      { seed: SEED, numRuns: 30, examples: [[['1.1Gi', '0.1Gi']]] },
    );
  });

  describe('in a namespace with a LimitRange', () => {
    let count = 0;

    async function bounded(limits, prefix = 'bounded') {
      const namespace = `${prefix}-${count++}`;
      await createNamespace(admin, namespace);
      await admin.create({
        apiVersion: 'v1',
        kind: 'LimitRange',
        metadata: { name: 'bounds', namespace },
        spec: { limits },
      });
      return namespace;
    }

    it.each([
      [
        { default: { memory: '1Gi' } },
        {},
        { memory: '614Mi', cpu: '120m' },
        '2',
      ],
      [{ max: { cpu: '1' } }, ONE_GI, { memory: '614Mi', cpu: '60m' }, '1'],
      [
        { min: { cpu: '250m', memory: '700Mi' } },
        ONE_GI,
        { memory: '700Mi', cpu: '250m' },
        '2',
      ],
      [
        { maxLimitRequestRatio: { cpu: '4' } },
        { limits: { cpu: '1', memory: '1Gi' } },
        { memory: '614Mi', cpu: '500m' },
        '2',
      ],
    ])('keeps a container within %j', async (item, asked, requests, limit) => {
      const namespace = await bounded([{ type: 'Container', ...item }]);
      await waitFor(async () =>
        expect(await overridden(asked, { namespace })).toEqual({
          limits: { cpu: limit, memory: '1Gi' },
          requests,
        }),
      );
    });

    it('clamps a pod of 200 containers within the cost limit', async () => {
      const namespace = await bounded([
        { type: 'Container', min: { cpu: '250m' } },
        { type: 'Pod', max: { cpu: '1000' } },
      ]);
      const asked = { limits: { cpu: '1', memory: '1Gi' } };
      const spec = {
        containers: containers('main', ...Array(200).fill(asked)),
      };
      await waitFor(async () => {
        const pod = await admit(admin, spec, { namespace });
        expect(resourcesOf(pod)[199].requests.cpu).toBe('250m');
      });
    });

    it('clamps in whichever order the server runs the two policies', async () => {
      const min = { cpu: '250m' };
      const namespace = await bounded([{ type: 'Container', min }]);
      await waitFor(() => admit(admin, {}, { namespace }));
      // The server draws the order anew whenever it loads a changed policy.
      for (const seconds of [1, 2, 3, 4, 3600]) {
        const configuration = { activeDeadlineSecondsOverride: seconds };
        const pluginConfig = {
          ...EXAMPLE.pluginConfig,
          RunOnceDuration: { configuration },
        };
        await guestBootstrap(client, {
          admission: { pluginConfig },
        }).complete();
        const { requests } = await overridden(ONE_GI, { namespace });
        expect(requests.cpu).toBe('250m');
      }
    });

    it('never makes a pod invalid that an exempt namespace admits', async () => {
      const ranges = [
        [{ type: 'Container', min: { cpu: '200m', memory: '300Mi' } }],
        [{ type: 'Container', max: { cpu: '12', memory: '30Gi' } }],
        [
          {
            type: 'Container',
            default: { cpu: '2', memory: '1Gi' },
            maxLimitRequestRatio: { cpu: '7', memory: '1500m' },
          },
        ],
        [
          { type: 'Container', default: { cpu: '2', memory: '1Gi' } },
          {
            type: 'Pod',
            min: { cpu: '500m', memory: '1Gi' },
            max: { cpu: '60' },
            maxLimitRequestRatio: { cpu: '10' },
          },
        ],
      ];
      const twins = [];
      for (const limits of ranges) {
        twins.push([await bounded(limits, 'kube'), await bounded(limits)]);
      }
      const memory = fc.oneof(
        quantity(upTo(9000), 'Mi', 'M'),
        quantity(fraction, 'Gi'),
      );
      const podLevel = fc.constantFrom(
        undefined,
        undefined,
        { limits: { cpu: '40', memory: '100Gi' } },
        { limits: { memory: '100Gi' } },
      );
      let valid = 0;
      await fc.assert(
        fc.asyncProperty(
          fc.constantFrom(...twins),
          podsWith(memory, 2),
          podLevel,
          async ([exempt, namespace], pod, resources) => {
            const spec = { ...pod, resources };
            fc.pre(
              await admit(admin, spec, { namespace: exempt }).catch(
                () => false,
              ),
            );
            await admit(admin, spec, { namespace });
            valid++;
          },
        ),
        { seed: SEED, numRuns: 150 },
      );
      expect(valid).toBe(150);
    });
  });
});

it.each([
  [200, 6, 60],
  [33, 100, 99],
  [50, 0, 0],
  [0, 29, 1],
])(
  'equals the arithmetic on binary and decimal limits, at %i, %i and %i percent',
  async (limit, request, memory) => {
    const percentages = {
      limitCPUToMemoryPercent: limit,
      cpuRequestToLimitPercent: request,
      memoryRequestToLimitPercent: memory,
    };
    await enforce(percentages);
    await fc.assert(
      fc.asyncProperty(podsWith(wholeMemory, 6), async spec => {
        expect(resourcesOf(await admit(admin, spec)).map(amountsOf)).toEqual(
          resourcesOf({ spec }).map(each => override(each, percentages)),
        );
      }),
      { seed: SEED, numRuns: 50 },
    );
  },
);

it('works through v1alpha1, which is all that a technology preview serves', async () => {
  const alphaOnly = Object.create(client, {
    serves: {
      value: kind => kind.apiVersion !== POLICIES && client.serves(kind),
    },
  });
  const { changed } = await guestBootstrap(alphaOnly, {
    admission: EXAMPLE,
  }).look();
  expect(new Set(changed.map(({ apiVersion }) => apiVersion))).toEqual(
    new Set(['admissionregistration.k8s.io/v1alpha1']),
  );
  await waitFor(async () =>
    expect(await overridden(ONE_GI)).toEqual(ONE_GI_OVERRIDDEN),
  );
});

describe('drift', () => {
  let bootstrap;
  beforeAll(async () => {
    bootstrap = guestBootstrap(client, { admission: EXAMPLE });
    await bootstrap.complete();
  });

  const live = kind => admin.get(POLICIES, kind, 'hosted-clusters-admission');

  it('writes nothing while there is none', async () => {
    const apply = jest.spyOn(client, 'apply');
    expect((await bootstrap.look()).changed).toEqual([]);
    expect(apply).not.toHaveBeenCalled();
    apply.mockRestore();
  });

  it.each([
    ['MutatingAdmissionPolicy', { failurePolicy: 'Fail' }],
    [
      'MutatingAdmissionPolicy',
      { matchConditions: [{ name: 'never', expression: 'false' }] },
    ],
    [
      'MutatingAdmissionPolicy',
      { matchConstraints: { objectSelector: { matchLabels: { a: 'b' } } } },
    ],
    [
      'MutatingAdmissionPolicyBinding',
      { matchResources: { namespaceSelector: { matchLabels: { a: 'b' } } } },
    ],
  ])('is undone in a %s that was given %j', async (kind, spec) => {
    const before = await live(kind);
    await admin.patch(before, { spec });
    expect((await bootstrap.look()).changed).toMatchObject([{ kind }]);
    expect((await live(kind)).spec).toEqual(before.spec);
  });

  it('is undone in a policy that lost our label', async () => {
    const before = await live('MutatingAdmissionPolicy');
    await admin.patch(before, {
      metadata: { labels: null },
      spec: { matchConditions: [{ name: 'never', expression: 'false' }] },
    });
    expect((await bootstrap.look()).problems).toEqual([]);
    expect((await live('MutatingAdmissionPolicy')).spec).toEqual(before.spec);
  });
});
