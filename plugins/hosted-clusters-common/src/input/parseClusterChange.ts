import type { JsonObject } from '@backstage/types';
import { z } from 'zod';
import type {
  MaintenanceWindow,
  PreflightFinding,
  SleepSchedule,
  WorkerRange,
} from '../types';
import { parseFields, refuse } from './parseFields';
import { parsePools, type PoolSettings } from './parsePools';
import { parseSchedule } from './parseSchedule';
import { parseWorkers } from './parseWorkers';
import { parseProxyChange, type ProxyChange } from './proxy/parseProxyChange';
import { takeRemovals } from './takeRemovals';
import { admissionSchema } from './values/admissionSchema';
import { booleanSchema } from './values/booleanSchema';
import { coresSchema } from './values/countSchema';
import { lifetimeSchema } from './values/durationSchema';
import { labelChangesSchema } from './values/labelsSchema';
import { maintenanceWindowSchema } from './values/maintenanceWindowSchema';
import { workerMemorySchema } from './values/memorySchema';
import { nameSchema } from './values/nameSchema';
import { ownerSchema } from './values/ownerSchema';
import {
  ownPullSecretSchema,
  type PullSecret,
} from './values/pullSecretSchema';
import { sshKeySchema } from './values/sshKeySchema';
import { versionSchema } from './values/versionSchema';

/** A change to a cluster, in its clean form. `null` removes what the owner has chosen. */
export interface ClusterChange {
  workers?: number | WorkerRange;
  /** `latest`, or a whole or partial version such as `4.20`. */
  version?: string;
  /** In milliseconds, counted from now. */
  lifetime?: number;
  sleeping?: boolean;
  sleepSchedule?: SleepSchedule | null;
  maintenanceWindow?: MaintenanceWindow | null;
  protected?: boolean;
  owner?: string;
  profile?: string;
  cores?: number;
  memory?: string;
  sshKey?: string | null;
  pullSecret?: PullSecret | null;
  admission?: JsonObject | null;
  proxy?: ProxyChange | null;
  labels?: Record<string, string | null>;
  pools?: Record<string, PoolSettings | null>;
}

const shape = {
  workers: z.unknown(),
  version: versionSchema,
  lifetime: lifetimeSchema,
  sleeping: booleanSchema,
  sleepSchedule: z.unknown(),
  maintenanceWindow: maintenanceWindowSchema,
  protected: booleanSchema,
  owner: ownerSchema,
  profile: nameSchema,
  cores: coresSchema,
  memory: workerMemorySchema,
  sshKey: sshKeySchema,
  pullSecret: ownPullSecretSchema,
  admission: admissionSchema,
  proxy: z.unknown(),
  labels: labelChangesSchema,
  pools: z.unknown(),
};

const REMOVABLE = [
  'sleepSchedule',
  'maintenanceWindow',
  'sshKey',
  'pullSecret',
  'admission',
  'proxy',
] as const;

/** The names of a change's top-level fields. */
export const CHANGE_FIELDS: readonly string[] = Object.keys(shape);

/** Parses a change as a person typed it. It never throws. A change of nothing is an error. */
export function parseClusterChange(
  body: unknown,
  options: {
    /** The cluster's proxy URLs, with their logins. */
    proxy?: { httpProxy?: string; httpsProxy?: string };
  } = {},
): {
  change: ClusterChange;
  findings: PreflightFinding[];
} {
  const { rest, removals } = takeRemovals(body, REMOVABLE);
  const top = parseFields(shape, rest);
  const { workers, sleepSchedule, proxy, pools, ...simple } = top.values;
  const parts = [
    parseWorkers(workers),
    parseSchedule(sleepSchedule),
    parseProxyChange(proxy, options.proxy),
    parsePools(pools),
  ];
  const groups = parts
    .flatMap(part => Object.entries(part))
    .filter(([key, value]) => key !== 'findings' && value !== undefined);
  const change = { ...simple, ...Object.fromEntries(groups), ...removals };
  const findings = [top, ...parts].flatMap(part => part.findings);
  if (findings.length === 0 && Object.keys(change).length === 0) {
    findings.push(
      refuse(
        '',
        `There is nothing to change. Give one or more of: ${CHANGE_FIELDS.join(', ')}.`,
      ),
    );
  }
  return { change, findings };
}
