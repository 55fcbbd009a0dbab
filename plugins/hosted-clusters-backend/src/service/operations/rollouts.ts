import { createHash, randomUUID } from 'node:crypto';
import {
  ConflictError,
  NotAllowedError,
  NotFoundError,
} from '@backstage/errors';
import type { JsonObject } from '@backstage/types';
import {
  clusterUpdatePermission,
  type Rollout,
} from 'backstage-plugin-hosted-clusters-common';
import {
  booleanSchema,
  parseRollout,
  parseRolloutChange,
} from 'backstage-plugin-hosted-clusters-common/internal';
import { z } from 'zod';
import { denial, policyDenial, type Authorization } from '../../access/denial';
import type { Call, Gate } from '../../access/Gate';
import { requireAdministrator } from '../../access/requireAdministrator';
import type { Grant } from '../../access/Policy';
import { FindingsError, refusal } from '../../cluster/errors';
import type { RolloutDependencies } from '../../lifecycle/rollout/advanceRollouts';
import { changeRollout } from '../../lifecycle/rollout/changeRollout';
import { describeRollout } from '../../lifecycle/rollout/describeRollout';
import { planRollout } from '../../lifecycle/rollout/planRollout';
import type { StoredRollout } from '../../lifecycle/rollout/types';
import { whyNobodyGetsVersion } from '../../lifecycle/rollout/whyNobodyGetsVersion';
import { Reply } from '../Reply';
import { parseInput } from './parseInput';

type Dependencies = RolloutDependencies & { gate: Gate };

const ATTEMPTS = 10;

export const ROLLOUT_START = {
  eventId: 'rollout-start',
  permission: clusterUpdatePermission,
  severity: 'high',
} as const;
export const ROLLOUT_UPDATE = {
  eventId: 'rollout-update',
  permission: clusterUpdatePermission,
};

const FOR_ADMINISTRATORS =
  "Rollouts are for administrators. A cluster's timeline shows those that concern it.";

/** A rollout names its clusters, so it is hidden from whoever may not see them all. */
const isVisible = ({ targets }: StoredRollout, { covers }: Grant): boolean =>
  targets.every(covers);

async function readGrant({ gate }: Dependencies, call: Call): Promise<Grant> {
  const grant = await gate.read(call);
  requireAdministrator(await gate.identifyReader(call), FOR_ADMINISTRATORS);
  return grant;
}

async function findRollout(
  { rollouts }: Dependencies,
  id: string,
  grant: Grant,
): Promise<StoredRollout> {
  const rollout = /^[0-9a-f]+$/.test(id) ? await rollouts.get(id) : undefined;
  if (!rollout || !isVisible(rollout, grant)) {
    throw new NotFoundError(`There is no rollout ${id.slice(0, 80)}.`);
  }
  return rollout;
}

export async function listRollouts(
  deps: Dependencies,
  call: Call,
  query: unknown,
): Promise<{ items: Rollout[] }> {
  const grant = await readGrant(deps, call);
  const { brief } = parseInput(
    z.object({ brief: booleanSchema.optional() }),
    query,
  );
  const recent = await deps.rollouts.recent();
  return {
    items: recent
      .filter(one => isVisible(one, grant))
      .map(one => describeRollout(deps.fleet, one, brief)),
  };
}

export async function getRollout(
  deps: Dependencies,
  call: Call,
  id: string,
): Promise<Rollout> {
  return describeRollout(
    deps.fleet,
    await findRollout(deps, id, await readGrant(deps, call)),
  );
}

/** @param key - an Idempotency-Key, with which a repeat gives the same rollout */
export function startRollout(
  deps: Dependencies,
  call: Call,
  body: unknown,
  key?: string,
): Promise<Reply> {
  const { gate, rollouts, now } = deps;
  const { request, dryRun, findings } = parseRollout(body);

  async function plan(
    id: string,
    authorization: Authorization,
  ): Promise<StoredRollout> {
    const { identity } = authorization;
    requireAdministrator(identity, FOR_ADMINISTRATORS);
    if (findings.length > 0) {
      throw new FindingsError(findings);
    }
    return planRollout(
      deps,
      {
        id,
        state: 'running',
        ...request,
        createdAt: now().toISOString(),
        createdBy: identity.subject,
        revision: 0,
      },
      {
        maySee: (await gate.read(call)).covers,
        denial: cluster => denial(authorization, cluster),
      },
    );
  }

  if (dryRun) {
    return gate.check(
      call,
      clusterUpdatePermission,
      async authorization =>
        new Reply(
          200,
          describeRollout(deps.fleet, await plan('dry-run', authorization)),
        ),
    );
  }
  const meta: JsonObject = { request };
  return gate.write(call, { ...ROLLOUT_START, meta }, async authorization => {
    const seed = key
      ? JSON.stringify([authorization.identity.subject, key, request])
      : randomUUID();
    const id = createHash('sha256').update(seed).digest('hex').slice(0, 10);
    const rollout = await plan(id, authorization);
    if (rollout.targets.length === 0) {
      throw new FindingsError([
        refusal('selector', 'No cluster matches this selector.'),
      ]);
    }
    const unoffered = whyNobodyGetsVersion(deps, rollout);
    if (unoffered) {
      throw new FindingsError([refusal('version', unoffered)]);
    }
    await rollouts.add(rollout);
    meta.rollout = id;
    return new Reply(201, await getRollout(deps, call, id));
  });
}

export function updateRollout(
  deps: Dependencies,
  call: Call,
  id: string,
  body: unknown,
): Promise<Rollout> {
  const { gate, rollouts, now } = deps;
  const meta: JsonObject = {};
  return gate.write(
    call,
    { ...ROLLOUT_UPDATE, meta },
    async ({ identity, grant, permission }) => {
      requireAdministrator(identity, FOR_ADMINISTRATORS);
      const { change, findings } = parseRolloutChange(body);
      if (findings.length > 0) {
        throw new FindingsError(findings);
      }
      const visible = await gate.read(call);
      for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
        const before = await findRollout(deps, id, visible);
        meta.rollout = id;
        if (
          grant.scope === 'none' ||
          !before.targets.every(
            one => one.state === 'skipped' || grant.covers(one),
          )
        ) {
          throw new NotAllowedError(policyDenial(permission));
        }
        const after = await rollouts.replace(
          before,
          changeRollout(before, change, identity.subject, now()),
        );
        if (after) {
          meta.change = { ...change };
          return describeRollout(deps.fleet, after);
        }
      }
      throw new ConflictError('The rollout keeps changing. Try again.');
    },
  );
}
