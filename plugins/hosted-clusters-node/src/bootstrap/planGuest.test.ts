import { z } from 'zod';
import { readFrozenBootstrap } from './FrozenBootstrap';
import { guestSettingsShape } from './GuestSettings';
import { planGuest } from './planGuest';

const settingsSchema = z.object(guestSettingsShape);

const deadline = seconds => ({
  RunOnceDuration: {
    configuration: {
      apiVersion: 'v1',
      kind: 'RunOnceDurationConfig',
      activeDeadlineSecondsOverride: seconds,
    },
  },
});
const overrides = configuration => ({
  ClusterResourceOverride: { configuration },
});
const BOTH = {
  ...deadline(3600),
  ...overrides({ cpuRequestToLimitPercent: 6 }),
};
const CONFIG_MAP = 'apiVersion: v1\nkind: ConfigMap\nmetadata: { name: a }\n';
const OURS = ['RunOnceDuration', 'ClusterResourceOverride'];

function plan(admission, profile = {}, version = '4.23.0') {
  const planned = planGuest({
    settings: settingsSchema.parse(profile),
    admission,
    name: 'shop',
    namespace: 'clusters',
    version,
    now: new Date('2030-01-01T00:00:00Z'),
  });
  const said = severity =>
    planned.findings
      .filter(finding => finding.severity === severity)
      .map(({ field, message }) => `${field}: ${message}`);
  return {
    ...planned,
    errors: said('error'),
    warnings: said('warning'),
    notes: said('info'),
    frozen: planned.parts[0] && readFrozenBootstrap(planned.parts[0]),
  };
}

describe('what a request may say', () => {
  const CRO = 'admission.pluginConfig.ClusterResourceOverride.configuration';
  const ROD = 'admission.pluginConfig.RunOnceDuration';

  it.each([
    [overrides('limitCPUToMemoryPercent: 200'), CRO, 'not text'],
    [overrides({}), CRO, 'at least one percentage'],
    ...[101, -1, 6.5, 'six', null].map(value => [
      overrides({ cpuRequestToLimitPercent: value }),
      `${CRO}.cpuRequestToLimitPercent`,
      'from 0 to 100',
    ]),
    [
      overrides({ cpuRequestToLimitPercent: 6, memoryPercent: 60 }),
      `${CRO}.memoryPercent`,
      'not a known field',
    ],
    [
      overrides({ cpuRequestToLimitPercent: 6, kind: 'RunOnceDurationConfig' }),
      `${CRO}.kind`,
      'must be ClusterResourceOverrideConfig',
    ],
    ...[0, 2 ** 31, undefined].map(seconds => [
      deadline(seconds),
      `${ROD}.configuration.activeDeadlineSecondsOverride`,
      'from 1 to 2147483647',
    ]),
    [{ RunOnceDuration: null }, ROD, 'must be an object'],
    [
      { RunOnceDuration: { ...BOTH.RunOnceDuration, location: '/etc/a.yaml' } },
      `${ROD}.location`,
      'names a file',
    ],
    [{ Nonsense: {} }, 'admission.pluginConfig.Nonsense', 'unknown plugin'],
    [{ LimitRanger: {} }, 'admission.pluginConfig.LimitRanger', 'always on'],
    [{ PodPreset: {} }, 'admission.pluginConfig.PodPreset', 'is not on'],
    [[], 'admission.pluginConfig', 'must be an object'],
  ])('refuses %j at %s', (pluginConfig, field, why) => {
    expect(plan({ pluginConfig }).findings).toEqual([
      {
        severity: 'error',
        field,
        message: expect.stringMatching(`^${field} .*${why}`),
      },
    ]);
  });

  it('is trimmed, and counts an empty field as not given', () => {
    const { errors, frozen } = plan(
      {
        pluginOrderOverride: '',
        pluginConfig: overrides({
          apiVersion: ' v1 ',
          kind: '',
          cpuRequestToLimitPercent: 6,
          memoryRequestToLimitPercent: ' ',
        }),
      },
      {
        admission: { pluginConfig: overrides({ cpuRequestToLimitPercent: 6 }) },
      },
    );
    expect(errors).toEqual([]);
    expect(frozen.admission[0].settings).toEqual({
      cpuRequestToLimitPercent: 6,
    });
    expect(plan({ pluginConfig: '' }).findings).toEqual([]);
  });

  it.each([
    [{ pluginOrderOverride: ['Nonsense'] }, /Override: .*"Nonsense"/],
    [{ pluginOrderOverride: 'LimitRanger' }, /Override: .*must be a list/],
    [{ technologyPreview: true }, /technologyPreview: .*not a known field/],
    [{ overridable: OURS }, /overridable: .*not a known field/],
  ])('refuses %j', (admission, error) => {
    expect(plan(admission).errors).toEqual([expect.stringMatching(error)]);
  });

  it('takes numbers as text, and a CPU limit above 100 percent', () => {
    const pluginConfig = overrides({ limitCPUToMemoryPercent: '200' });
    expect(plan({ pluginConfig }).frozen.admission).toEqual([
      {
        plugin: 'ClusterResourceOverride',
        settings: { limitCPUToMemoryPercent: 200 },
      },
    ]);
  });
});

describe('the order of plugins', () => {
  const ordered = (pluginOrderOverride, pluginConfig = BOTH) =>
    plan({ pluginOrderOverride, pluginConfig });

  it('is accepted as operators have it, with the effective order stated', () => {
    const { errors, warnings, notes } = ordered([
      'RunOnceDuration',
      'NamespaceLifecycle',
      'OriginPodNodeEnvironment',
      'ClusterResourceOverride',
      'LimitRanger',
      'ServiceAccount',
      'SecurityContextConstraint',
      'ResourceQuota',
    ]);
    expect(errors).toEqual([]);
    expect(warnings).toEqual([
      expect.stringContaining(
        'The effective order is: NamespaceLifecycle, LimitRanger, ServiceAccount, RunOnceDuration, ClusterResourceOverride, OriginPodNodeEnvironment, SecurityContextConstraint, ResourceQuota.',
      ),
    ]);
    expect(notes).toContainEqual(
      expect.stringContaining(
        'always on: NamespaceLifecycle, OriginPodNodeEnvironment, LimitRanger, ServiceAccount, SecurityContextConstraint, ResourceQuota.',
      ),
    );
  });

  it.each([[OURS], [[...OURS].reverse()]])(
    'is kept among our own, as %j',
    order => {
      const { warnings, frozen } = ordered(['LimitRanger', ...order]);
      expect(warnings).toEqual([]);
      expect(frozen.admission.map(({ plugin }) => plugin)).toEqual(order);
    },
  );

  it.each([
    [['AlwaysPullImages'], /warning .*does not turn them on: AlwaysPullImages/],
    [
      ['openshift.io/JenkinsBootstrapper', 'Initializers'],
      /warning .*on: JenkinsBootstrapper, Initializers/,
    ],
    [
      [
        'config.openshift.io/ValidateImage',
        'route.openshift.io/RouteHostAssignment',
      ],
      /info .*always on: ValidateImage, RouteHostAssignment/,
    ],
    [['ClusterResourceOverride'], /warning .*do nothing: ClusterResourceOv/],
    [['LimitRanger', 'LimitRanger'], /warning Named more than once/],
    [['LimitRanger'], /info .*in force even so: RunOnceDuration/],
    [['security.openshift.io/SecurityContextConstraint'], /info .*always on/],
  ])('drops nothing of %j in silence', (order, said) => {
    expect(
      ordered(order, deadline(60)).findings.map(
        ({ severity, message }) => `${severity} ${message}`,
      ),
    ).toContainEqual(expect.stringMatching(said));
  });
});

describe("a profile's admission", () => {
  const admission = { pluginConfig: deadline(3600) };

  it('may be JSON text', () => {
    expect(plan(undefined, { admission: JSON.stringify(admission) })).toEqual(
      plan(undefined, { admission }),
    );
  });

  it('cannot be changed by a request', () => {
    expect(plan({ pluginConfig: deadline(60) }, { admission }).errors).toEqual([
      expect.stringMatching(/^admission.pluginConfig.RunOnceDuration: The pro/),
    ]);
  });

  it.each([[{}], [{ pluginConfig: {} }], [{ pluginOrderOverride: [] }]])(
    'cannot be taken away by a request of %j',
    request => {
      expect(plan(request, { admission }).admissionPlugins).toEqual([OURS[0]]);
    },
  );

  it('may be repeated and added to', () => {
    expect(plan({ pluginConfig: BOTH }, { admission })).toMatchObject({
      errors: [],
      admissionPlugins: OURS,
    });
  });

  it('may be changed where the profile says so', () => {
    const { errors, frozen } = plan(
      { pluginConfig: deadline(60) },
      { admission: { ...admission, overridable: ['RunOnceDuration'] } },
    );
    expect(errors).toEqual([]);
    expect(frozen.admission[0].settings.activeDeadlineSecondsOverride).toBe(60);
  });

  it('keeps its order', () => {
    const { errors } = plan(
      { pluginOrderOverride: [...OURS].reverse() },
      { admission: { pluginConfig: BOTH, pluginOrderOverride: OURS } },
    );
    expect(errors).toEqual([expect.stringContaining('fixes the order')]);
  });
});

describe('what a release gets', () => {
  const on = (version, technologyPreview) =>
    plan({ pluginConfig: BOTH }, { admission: { technologyPreview } }, version);
  const FALLBACKS = [/requires the deadline and does not set it/, /operator/];

  it.each([
    ['5.0.0', true, []],
    ['4.23.0-rc.1', false, []],
    ['4.22.3', false, FALLBACKS],
    ['4.19.20', true, FALLBACKS],
    ['4.17.0', false, FALLBACKS],
    ['4.20.8', true, [/TechPreviewNoUpgrade and cannot be upgraded/]],
  ])('on %s with the preview allowed: %s', (version, allowed, expected) => {
    const { errors, warnings, hostedClusterPatch } = on(version, allowed);
    expect(errors).toEqual([]);
    expect(warnings).toEqual(expected.map(each => expect.stringMatching(each)));
    expect(hostedClusterPatch.spec?.configuration.featureGate).toEqual(
      version === '4.20.8' ? { featureSet: 'TechPreviewNoUpgrade' } : undefined,
    );
  });

  it('is a refusal where no way exists', () => {
    expect(on('4.16.9', true).errors).toEqual(
      OURS.map(name => expect.stringContaining(`${name} cannot be enforced`)),
    );
  });

  it('is no preview for a cluster without admission', () => {
    const profile = { admission: { technologyPreview: true } };
    expect(
      plan(undefined, profile, '4.20.8').hostedClusterPatch.spec,
    ).toBeUndefined();
  });
});

describe('bootstrap and access', () => {
  it('hold up no cluster whose profile has none', () => {
    expect(plan(undefined)).toMatchObject({ parts: [], findings: [] });
  });

  it("put the node selector and identity providers in the cluster's spec", () => {
    const provider = secret => ({
      name: 'sso',
      type: 'OpenID',
      openID: { clientSecret: { name: secret } },
    });
    const { hostedClusterPatch, frozen } = plan(undefined, {
      bootstrap: { defaultNodeSelector: 'type=user' },
      access: { identityProviders: [provider('{{ cluster.name }}-sso')] },
    });
    expect(hostedClusterPatch.spec.configuration).toEqual({
      scheduler: { defaultNodeSelector: 'type=user' },
      oauth: { identityProviders: [provider('shop-sso')] },
    });
    expect(frozen.owners).toEqual({ role: 'cluster-admin', groupPrefix: '' });
  });

  it("keep an administrator's manifests out of annotations", () => {
    const manifest = {
      apiVersion: 'v1',
      kind: 'Secret',
      metadata: { name: 'key' },
      stringData: { key: 'hunter2' },
    };
    const planned = plan(undefined, { bootstrap: { manifests: [manifest] } });
    expect(planned.frozen.manifests).toEqual([manifest]);
    expect(JSON.stringify(planned.hostedClusterPatch)).not.toContain('hunter2');
  });

  it('reads manifests that are text as kubectl does', () => {
    const manifests = `${CONFIG_MAP}a: &a { mode: 0400, path: . }\nb: { <<: *a, day: 2026-01-02 }`;
    const { frozen } = plan(undefined, { bootstrap: { manifests } });
    expect(frozen.manifests[0].b).toEqual({
      mode: 0o400,
      path: '.',
      day: '2026-01-02',
    });
  });

  it.each([
    [
      { bootstrap: { manifests: `${CONFIG_MAP}a: {{cluster.name}}` } },
      "needs quotes around '{{ cluster.name }}'",
    ],
    [{ admission: '{' }, 'neither JSON nor YAML'],
    [{ bootstrap: { manifests: 'a: [hunter2' } }, 'is not YAML, at line 1'],
    [{ bootstrap: { manifests: 'a: *hunter2' } }, 'is not YAML'],
    [
      {
        bootstrap: {
          manifests: [
            {
              apiVersion: 'v1',
              kind: 'A',
              metadata: { name: '{{cluster.x}}' },
            },
          ],
        },
      },
      'unknown placeholder cluster.x',
    ],
    [{ bootstrap: { namespaces: [{ name: 'a' }, { name: 'a' }] } }, 'twice'],
    [
      { bootstrap: { operators: [{ package: 'a', watch: 'OwnNamespace' }] } },
      'a namespace of its own',
    ],
    [{ access: { maxTokenLifetime: '5m' } }, 'at least 10 minutes'],
    [
      {
        access: {
          revealKubeadminPassword: true,
          identityProviders: [{ name: 'a', type: 'GitHub' }],
        },
      },
      'has no kubeadmin password',
    ],
  ])('refuse a profile with %j', (profile, why) => {
    const { message } = settingsSchema.safeParse(profile).error;
    expect(message).toContain(why);
    expect(message).not.toContain('hunter2');
  });

  it.each([['{'], ['{"format":2,"admission":[]}']])(
    'do not read a stored %s as nothing to apply',
    stored => {
      const data = { 'bootstrap.json': btoa(stored) };
      expect(readFrozenBootstrap({ data })).toBeUndefined();
    },
  );
});

it('warns of a pod-security level on a namespace that OpenShift keeps privileged', () => {
  const namespaces = ['default', 'apps'].map(name => ({
    name,
    podSecurity: 'restricted',
  }));
  expect(plan(undefined, { bootstrap: { namespaces } }).findings).toMatchObject(
    [
      {
        severity: 'warning',
        message: expect.stringContaining('namespace default'),
      },
    ],
  );
});
