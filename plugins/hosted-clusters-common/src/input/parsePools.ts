import { z } from 'zod';
import type { PreflightFinding, WorkerRange } from '../types';
import { isRecord } from './isRecord';
import { parseFields, refuse } from './parseFields';
import { parseWorkers } from './parseWorkers';
import { isRemoval } from './takeRemovals';
import type { Arch } from './values/archSchema';
import { nameSchema } from './values/nameSchema';

/**
 * A pool, in its clean form.
 *
 * @public
 */
export interface PoolSettings {
  type?: string;
  workers?: number | WorkerRange;
  /** No request has it. The portal gives it to a pool of no type that is to differ from the first. */
  arch?: Arch;
}

export const MAX_POOLS = 20;

/** A pool that was made on the hub may have dots in its name. */
const NAME = /^(?!constructor$|prototype$)[a-z0-9]([a-z0-9.-]{0,61}[a-z0-9])?$/;

function parsePool(
  input: unknown,
  path: string,
): { pool: PoolSettings; findings: PreflightFinding[] } {
  const { values, findings } = parseFields(
    { type: nameSchema, workers: z.unknown() },
    input,
    { path },
  );
  const { workers, findings: more } = parseWorkers(values.workers, path);
  return {
    pool: { ...values, workers },
    findings: [...findings, ...more],
  };
}

/** Parses the field `pools`. A pool that is to be removed is `null`. */
export function parsePools(input: unknown = {}): {
  pools?: Record<string, PoolSettings | null>;
  findings: PreflightFinding[];
} {
  if (!isRecord(input) || Object.keys(input).length > MAX_POOLS) {
    const message = `Expected at most ${MAX_POOLS} pools by name, such as {"gpu": {"type": "gpu", "workers": 1}}.`;
    return { findings: [refuse('pools', message)] };
  }
  const pools = new Map<string, PoolSettings | null>();
  const findings: PreflightFinding[] = [];
  for (const [key, value] of Object.entries(input)) {
    const name = key.trim().toLowerCase();
    if (!NAME.test(name) || pools.has(name)) {
      const message = `${JSON.stringify(key.slice(0, 40))} cannot name a pool. Give each pool a name of its own, of letters a to z, digits and hyphens.`;
      findings.push(refuse('pools', message));
    } else if (isRemoval(value)) {
      pools.set(name, null);
    } else {
      const parsed = parsePool(value, `pools.${name}`);
      findings.push(...parsed.findings);
      if (parsed.findings.length === 0) {
        pools.set(name, parsed.pool);
      }
    }
  }
  return {
    pools: pools.size > 0 ? Object.fromEntries(pools) : undefined,
    findings,
  };
}
