import { isDeepStrictEqual } from 'node:util';
import type {
  ChangePlan,
  PreflightFinding,
} from 'backstage-plugin-hosted-clusters-common';
import type { ClusterChange } from 'backstage-plugin-hosted-clusters-common/internal';
import { readRecord, type NodePool, type WorkerSize } from '../objects';
import { readApplied, type Applied } from './Applied';
import { applyChoices } from './applyChoices';
import { askedFields, noProxyCompletion } from './askedFields';
import { checkAllowed } from './checkAllowed';
import { asksForSize, checkSizable, concernsSize } from './concernsSize';
import { describePlan } from './describePlan';
import { describeUnchangeable } from './describeUnchangeable';
import {
  digestsOf,
  distinct,
  fieldOf,
  isUnder,
  keyOf,
  type Field,
} from './Field';
import { isOfGuest, isOfPool, PROXY, settingOf } from './fieldKinds';
import { isInPlace, liveValue, poolOf } from './liveValues';
import type { LiveCluster } from './LivingCluster';
import { checkLaggingRelease, newPools } from './newPools';
import { isLeftAlone, outOfDateFields } from './outOfDate';
import { withRegistries } from './recordOfDraft';
import { recordOfLive } from './recordOfLive';
import { renderChange, type Renderings } from './renderChange';
import type { Rendered } from './renderLiving';
import { toWrites, type Writes } from './toWrites';

/** All of a cluster's settings that are out of date; or some settings, which are also compared with the cluster itself. */
export type Sync = true | string[];

export interface SettingsPlan extends Required<ChangePlan>, Writes {
  /** What came up while rendering. The checks are yet to be run. */
  findings: PreflightFinding[];
  newPools: NodePool[];
  /** Set when the first pool's workers get another size. */
  workerSize?: WorkerSize;
  /** The record, once the plan has been applied. */
  applied: Applied;
  renderings: Renderings;
}

function syncedFields(
  live: LiveCluster,
  rendered: Rendered,
  former: Applied,
  sync: Sync = [],
): Field[] {
  const outOfDate = outOfDateFields(live, rendered, former);
  if (sync === true) {
    return outOfDate;
  }
  const drifted = rendered.fields.filter(
    field => !isInPlace(live, field) && !isLeftAlone(field, live),
  );
  return [...outOfDate, ...drifted].filter(field =>
    sync.includes(settingOf(field)),
  );
}

/** What a damaged or missing bootstrap Secret held, and its successor would otherwise lack. */
const lostPieces = (
  live: LiveCluster,
  { fields }: Rendered,
  { digests }: Applied,
): Field[] =>
  fields.filter(
    field =>
      isOfGuest(field) && digests[keyOf(field)] && !liveValue(live, field),
  );

/** Those of a pool that has gone are dropped, or a later pool of its name would inherit them. */
function nextDigests(
  live: LiveCluster,
  former: Applied,
  recorded: Field[],
): Applied['digests'] {
  const kept = Object.entries(former.digests)
    .map(([key, digest]) => ({ ...fieldOf(key), digest }))
    .filter(field => !isOfPool(field) || poolOf(live, field.target));
  return digestsOf(distinct([...kept, ...recorded]));
}

/** As it is on record, since today's profile may have other instance types than the first pool was given. */
function presentSize(live: LiveCluster, { input }: Rendered): WorkerSize {
  const { cores = input.workerSize.cores, memory = input.workerSize.memory } =
    readRecord(live.hostedCluster).accepted ?? {};
  return { cores, memory };
}

/**
 * Plans the part of a change that is rendered. A sync adds what differs from the last record.
 *
 * @param change - has only such pools as are new
 */
export function planSettings(
  live: LiveCluster,
  change: ClusterChange,
  sync?: Sync,
): SettingsPlan {
  const syncs = (setting: string): boolean =>
    sync === true || Boolean(sync?.includes(setting));
  const former = readApplied(live.hostedCluster) ?? recordOfLive(live);
  const { choices, findings } = applyChoices(live, former.choices, change);
  const renderings = renderChange(live, change, {
    former,
    choices,
    renewsCredentials: syncs('pullSecret'),
  });
  const { before, after, sharedPullSecret } = renderings;
  const exists = ({ target }: Field): boolean =>
    before.targets.includes(target);

  const asked = askedFields(live, change, renderings);
  const synced = syncedFields(live, after, former, sync).filter(exists);
  const written = [
    ...asked.filter(field => exists(field) && !isInPlace(live, field)),
    // A part that was edited in place has not reached the workers.
    ...synced.filter(field => field.part || !isInPlace(live, field)),
  ];
  const completion =
    change.proxy === undefined ? [] : noProxyCompletion(live, written);
  const fields = distinct([
    ...(written.some(isOfGuest) ? lostPieces(live, after, former) : []),
    ...written,
    ...completion,
  ]);
  const added = newPools(live, renderings);
  const present = presentSize(live, before);
  const workerSize = asksForSize(change) ? after.input.workerSize : present;

  const isCompleted = (field: Field): boolean =>
    completion.some(
      other => keyOf(other) === keyOf(field) && other.value === field.value,
    );
  const recorded = [...asked, ...synced, ...after.fields.filter(isCompleted)];
  const applied = {
    ...former,
    choices,
    digests: nextDigests(live, former, recorded),
  };
  // A label of the owner's that the profile has since taken over is no reason to refuse a sync.
  const concerns = ({ severity, field }: PreflightFinding): boolean =>
    Object.hasOwn(change, field.split('.')[0]) ||
    (syncs(field) &&
      field !== 'labels' &&
      (severity === 'error' || synced.some(each => settingOf(each) === field)));
  // Every rendering completes noProxy afresh.
  const isNews = ({ field }: PreflightFinding): boolean =>
    field !== 'proxy.noProxy' ||
    fields.some(each => isUnder(each, `${PROXY}.noProxy`));

  return {
    ...toWrites(live, fields),
    changes: describePlan(live, {
      fields,
      recorded: synced,
      sizes: [present, workerSize],
      newPools: added,
    }),
    unchangeable: sync === true ? describeUnchangeable(live, after) : [],
    findings: [
      ...checkAllowed(live.profile, change, present, former.choices),
      ...checkSizable(live, change),
      ...findings,
      ...added.flatMap(pool => checkLaggingRelease(live, pool)),
      ...after.findings
        .filter(
          one => concernsSize(one, live, { change, fields }) ?? concerns(one),
        )
        .filter(isNews),
    ],
    newPools: added,
    workerSize: isDeepStrictEqual(workerSize, present) ? undefined : workerSize,
    applied: recorded.some(field => settingOf(field) === 'pullSecret')
      ? withRegistries(applied, after, sharedPullSecret)
      : applied,
    renderings,
  };
}
