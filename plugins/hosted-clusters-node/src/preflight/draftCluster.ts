import type { JsonObject } from '@backstage/types';
import type {
  ClusterRequest,
  PreflightFinding,
} from 'backstage-plugin-hosted-clusters-common';
import { durationSchema } from 'backstage-plugin-hosted-clusters-common/internal';
import type { Blueprint } from '../manifests/Blueprint';
import { maskProxy } from '../manifests/maskManifests';
import { mergePatches } from '../manifests/mergePatches';
import type { Plan } from '../manifests/Plan';
import type { Platform } from '../objects/Platform';
import { referencesOf } from '../manifests/referencesOf';
import { releaseSources } from '../manifests/releaseSources';
import { renderCluster } from '../manifests/renderCluster';
import { renderParts } from '../manifests/renderParts';
import type { HostedCluster } from '../objects';
import type { Profile } from '../profiles/Profile';
import type { Release } from '../profiles/Release';
import { resolveRelease } from '../profiles/resolveRelease';
import type { Adjustment } from './Adjustment';
import { applyDefaults } from './applyDefaults';
import { checkCatalogs } from './checks/checkCatalogs';
import { pinArchitecture } from './hub/pinArchitecture';
import { tolerateTaints } from './hub/tolerateTaints';
import type { HubFacts } from '../objects/HubFacts';
import { planPullSecret, type LookedUp } from './planPullSecret';
import type { PreflightInput } from './PreflightCheck';
import { completeNoProxy } from './proxy/completeNoProxy';

/** A request, rendered and ready to be checked. */
export interface Draft {
  plan: Plan;
  /** False when something stands in for the request's name, release or infrastructure set. Such a plan must not be shown or used. */
  isWhole: boolean;
  /** What came up while rendering. */
  findings: PreflightFinding[];
  /** Its references are yet to be looked up. */
  input: PreflightInput;
}

/** With these, a request that lacks a name or a release still hears of its other faults. */
const STAND_INS = { name: 'unnamed', image: 'registry.invalid/release:none' };

const ADJUSTMENTS: Adjustment[] = [
  completeNoProxy,
  tolerateTaints,
  pinArchitecture,
];

/** A cluster that exists is judged by the addresses that it has, whatever its profile would give it now. */
function adjust(
  input: Parameters<Adjustment>[0],
  existing?: HostedCluster,
): {
  hostedCluster: HostedCluster;
  findings: PreflightFinding[];
} {
  let { hostedCluster } = input;
  const findings: PreflightFinding[] = [];
  const { dns, networking, platform, services } =
    (existing ?? hostedCluster).spec ?? {};
  for (const adjustment of ADJUSTMENTS) {
    const spec = { ...hostedCluster.spec, dns, networking, platform, services };
    const made = adjustment({
      ...input,
      hostedCluster: { ...hostedCluster, spec },
    });
    if (made) {
      hostedCluster = mergePatches(hostedCluster, { spec: made.spec });
      findings.push(made.finding);
    }
  }
  return { hostedCluster, findings };
}

function withoutSecrets(request: Partial<ClusterRequest>): JsonObject {
  const proxy =
    request.proxy && maskProxy({ ...request.proxy, trustedCA: undefined });
  return mergePatches<JsonObject>(
    {},
    { ...request, pullSecret: undefined, proxy },
  );
}

interface Place {
  platform: Platform;
  /** The name of the set to use, where the profile has sets and one is free. */
  infrastructure?: string;
  hub: HubFacts;
  /** The Secret that the profile names as its pull secret. */
  sharedPullSecret: LookedUp;
  now: Date;
}

/** Renders a cluster whose settings are decided, whether it is new or exists. */
export function draftBlueprint(
  blueprint: Blueprint,
  place: Place & {
    release?: Release;
    /** 32 random bytes, with which etcd's Secrets are encrypted. */
    encryptionKey?: Buffer;
    existing?: HostedCluster;
    ownRegistries?: string[];
  },
): Draft {
  const { profile, settings } = blueprint;
  const { platform, hub, release, encryptionKey, now } = place;
  const leased = profile.infrastructure.find(
    set => set.name === place.infrastructure,
  );
  const rendering = renderCluster(blueprint, {
    platform,
    infrastructure: leased ?? profile.infrastructure[0],
    hub,
    version: release?.version,
    now,
  });
  const {
    nodePool,
    otherPools,
    shared,
    workerSize: { cores, memory } = settings,
  } = rendering;
  const credentials = planPullSecret({
    profile,
    hubName: hub.name,
    shared: place.sharedPullSecret,
    requested: settings.pullSecret,
    ownRegistries: place.ownRegistries,
    sources: release ? releaseSources(rendering.hostedCluster) : [],
  });
  const { pullSecret } = credentials;
  const adjusted = adjust(
    { hostedCluster: rendering.hostedCluster, profile, hub, release },
    place.existing,
  );
  const hostedCluster =
    typeof pullSecret === 'string'
      ? mergePatches(adjusted.hostedCluster, {
          spec: { pullSecret: { name: pullSecret } },
        })
      : adjusted.hostedCluster;
  const parts = [
    ...renderParts(blueprint, hostedCluster, { pullSecret, encryptionKey }),
    ...rendering.parts,
    nodePool,
    ...otherPools,
  ];
  const references = referencesOf(hostedCluster).filter(
    reference =>
      reference.name !== pullSecret &&
      !parts.some(
        ({ kind, metadata }) =>
          kind === reference.kind && metadata.name === reference.name,
      ),
  );

  return {
    isWhole: Boolean(
      release && (leased || profile.infrastructure.length === 0),
    ),
    findings: [
      ...[rendering, credentials, adjusted].flatMap(step => step.findings),
      ...checkCatalogs({
        spec: hostedCluster.spec,
        profile,
        settings,
        release,
      }),
    ],
    input: {
      settings,
      workerSize: { cores, memory },
      profile,
      platform,
      release,
      hostedCluster,
      nodePool,
      otherPools,
      references,
      hub,
      now,
    },
    plan: {
      accepted: withoutSecrets({
        ...settings,
        version: release?.version,
        cores,
        memory,
      }),
      workers: settings.workers,
      cores,
      memory,
      lifetime: durationSchema.safeParse(settings.lifetime).data,
      hostedCluster,
      parts,
      shared,
    },
  };
}

/** Renders as much of a request as has parsed. The same input gives the same draft. */
export function draftCluster({
  request,
  profile,
  ...place
}: Place & {
  request: Partial<ClusterRequest>;
  profile: Profile;
  encryptionKey: Buffer;
}): Draft {
  const { name = STAND_INS.name, owner } = request;
  const { settings, findings } = applyDefaults(request, profile);
  const resolved = resolveRelease(profile, place.hub, {
    version: settings.version ?? 'latest',
    arch: settings.arch,
  });
  const release = 'image' in resolved ? resolved : undefined;
  const image = release?.image ?? STAND_INS.image;
  const draft = draftBlueprint(
    { name, namespace: profile.namespace, profile, settings, image },
    { ...place, release },
  );
  return {
    isWhole: draft.isWhole && Boolean(request.name),
    findings: [
      ...findings,
      ...('severity' in resolved ? [resolved] : []),
      ...draft.findings,
    ],
    input: { ...draft.input, owner },
    plan: {
      ...draft.plan,
      accepted: { ...withoutSecrets(request), ...draft.plan.accepted },
    },
  };
}
