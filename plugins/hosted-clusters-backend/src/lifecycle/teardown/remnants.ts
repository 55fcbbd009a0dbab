import type { Finding } from 'backstage-plugin-hosted-clusters-common';
import type { Reservation } from '../../database/ReservationStore';
import type { Fleet, FleetEntry } from '../../fleet/types';
import type { Context } from '../Context';

const PATIENCE_MS = 10 * 60_000;

/** How a cluster looks after its HostedCluster has gone, while its teardown has not ended. */
function toRemnant(
  { key: uid, claim, teardown }: Reservation,
  fleet: Fleet,
  now: Date,
): FleetEntry {
  const { id, name, hub, namespace, owner, profile, infrastructure } = claim;
  const { since = '', waitingFor: blocker } = teardown ?? {};
  const stale = Boolean(fleet.hub(hub)?.problem);
  const waitingFor = blocker ? [{ ...blocker, since }] : [];
  const finding: Finding | undefined =
    blocker && now.getTime() - Date.parse(since) > PATIENCE_MS
      ? {
          cause: 'deletion-stuck',
          severity: 'warning',
          confidence: 'certain',
          fixableBy: 'administrator',
          summary: `The HostedCluster has gone, but the teardown cannot end. ${blocker.object}: ${blocker.detail}`,
          evidence: [blocker],
          remedy:
            'Remove what is in the way. The teardown then ends by itself.',
          symptoms: [],
          since,
        }
      : undefined;
  const known = finding ? 'degraded' : 'progressing';
  const status = stale ? 'unknown' : known;
  const rootFinding = finding && {
    cause: finding.cause,
    severity: finding.severity,
    summary: finding.summary,
    fixableBy: finding.fixableBy,
  };
  return {
    cluster: {
      id,
      kind: 'hosted',
      name,
      uid,
      hub,
      namespace,
      owner,
      profile,
      infrastructure,
      phase: 'deleting',
      status,
      stale,
      waitingFor,
      rootFinding,
    },
    health: {
      status,
      stale,
      operators: [],
      findings: finding ? [finding] : [],
      waitingFor,
    },
  };
}

const refreshes = new WeakMap<
  Fleet,
  { started: number; applied: number; shown: string }
>();

/** Shows the fleet the unfinished teardowns that the database has. Resolves to their number. */
export async function refreshRemnants({
  fleet,
  reservations,
  now,
}: Context): Promise<number> {
  const state = refreshes.get(fleet) ?? { started: 0, applied: 0, shown: '[]' };
  refreshes.set(fleet, state);
  const turn = ++state.started;
  const remnants = (await reservations.teardowns())
    .filter(({ claim }) => fleet.hub(claim.hub))
    .map(reservation => toRemnant(reservation, fleet, now()));
  const shown = JSON.stringify(remnants);
  // A slow read must not bring back what a later one saw released.
  if (turn > state.applied) {
    state.applied = turn;
    if (shown !== state.shown) {
      state.shown = shown;
      fleet.setRemnants(remnants);
    }
  }
  return remnants.length;
}
