import type { JsonObject } from '@backstage/types';
import { z } from 'zod';
import type {
  MaintenanceWindow,
  PreflightFinding,
  SleepSchedule,
} from '../types';
import { parseFields, refuse } from './parseFields';
import { parsePools, type PoolSettings } from './parsePools';
import { parseSchedule } from './parseSchedule';
import { parseProxy } from './proxy/parseProxy';
import { takeRemovals } from './takeRemovals';
import { admissionSchema } from './values/admissionSchema';
import { archSchema, type Arch } from './values/archSchema';
import { booleanSchema } from './values/booleanSchema';
import { cidrsSchema } from './values/cidrsSchema';
import { coresSchema, workersSchema } from './values/countSchema';
import { formatDuration, lifetimeSchema } from './values/durationSchema';
import { labelsSchema } from './values/labelsSchema';
import { maintenanceWindowSchema } from './values/maintenanceWindowSchema';
import { workerMemorySchema } from './values/memorySchema';
import { nameSchema } from './values/nameSchema';
import { ownerSchema } from './values/ownerSchema';
import {
  ownPullSecretSchema,
  type PullSecret,
} from './values/pullSecretSchema';
import { reasonSchema } from './values/reasonSchema';
import { sshKeySchema } from './values/sshKeySchema';
import { versionSchema } from './values/versionSchema';

/**
 * The optional fields of a request, in their clean form. Parsing them again changes nothing.
 *
 * @public
 */
export interface ClusterSettings {
  /** `latest`, or a whole or partial version such as `4.20`. */
  version?: string;
  arch?: Arch;
  workers?: number;
  cores?: number;
  /** A quantity, such as `8Gi`. */
  memory?: string;
  /** A duration, such as `2h15m`. */
  lifetime?: string;
  sshKey?: string;
  pullSecret?: PullSecret;
  /** One CIDR each; for dual stack, two with a comma between them. */
  network?: { clusterCidr?: string; serviceCidr?: string };
  proxy?: {
    httpProxy?: string;
    httpsProxy?: string;
    noProxy?: string;
    trustedCA?: string;
  };
  admission?: JsonObject;
  labels?: Record<string, string>;
  /** Those beside the first, by name. */
  pools?: Record<string, PoolSettings>;
  /** `null` declines the profile's default. */
  sleepSchedule?: SleepSchedule | null;
  maintenanceWindow?: MaintenanceWindow;
  notifications?: boolean;
}

/**
 * A request for a cluster, in its clean form.
 *
 * @public
 */
export interface ClusterRequest extends ClusterSettings {
  name: string;
  /** A group's entity ref. */
  owner: string;
  profile: string;
  fresh?: boolean;
  queue?: boolean;
  reason?: string;
}

const identity = { name: nameSchema, owner: ownerSchema, profile: nameSchema };

/** How the request is to be handled. They say nothing of the cluster, so no profile forbids them. */
const handling = {
  fresh: booleanSchema,
  queue: booleanSchema,
  reason: reasonSchema,
};

const settings = {
  version: versionSchema,
  arch: archSchema,
  workers: workersSchema,
  cores: coresSchema,
  memory: workerMemorySchema,
  lifetime: lifetimeSchema.transform(formatDuration),
  sshKey: sshKeySchema,
  pullSecret: ownPullSecretSchema,
  network: z.unknown(),
  proxy: z.unknown(),
  admission: admissionSchema,
  labels: labelsSchema,
  pools: z.unknown(),
  sleepSchedule: z.unknown(),
  maintenanceWindow: maintenanceWindowSchema,
  notifications: booleanSchema,
};

/** The names of a request's top-level fields. */
export const REQUEST_FIELDS: readonly string[] = Object.keys({
  ...identity,
  ...settings,
  ...handling,
});

type Group = 'network' | 'proxy' | 'pools' | 'sleepSchedule';

function parseNewPools(
  input: unknown,
): Pick<ClusterSettings, 'pools'> & { findings: PreflightFinding[] } {
  const { pools = {}, findings } = parsePools(input);
  const kept = Object.entries(pools).flatMap(([name, pool]) => {
    if (!pool) {
      const message = 'Give the pool, such as {"workers": 1}, or leave it out.';
      findings.push(refuse(`pools.${name}`, message));
    }
    return pool ? [[name, pool] as const] : [];
  });
  return {
    pools: kept.length > 0 ? Object.fromEntries(kept) : undefined,
    findings,
  };
}

function parseGroups<T extends { [Key in Group]?: unknown }>(
  top: { values: T; findings: PreflightFinding[] },
  proxyOfProfile?: ClusterSettings['proxy'],
): {
  values: Omit<T, Group> & Pick<ClusterSettings, Group>;
  findings: PreflightFinding[];
} {
  const {
    network: networkInput = {},
    proxy: proxyInput = {},
    pools: poolsInput,
    sleepSchedule: scheduleInput,
    ...rest
  } = top.values;
  const network = parseFields(
    { clusterCidr: cidrsSchema, serviceCidr: cidrsSchema },
    networkInput,
    { path: 'network' },
  );
  const { proxy, findings } = parseProxy(proxyInput, proxyOfProfile);
  const { pools, findings: ofPools } = parseNewPools(poolsInput);
  const { sleepSchedule, findings: ofSchedule } = parseSchedule(scheduleInput);
  return {
    values: {
      ...rest,
      ...(Object.keys(network.values).length > 0 && {
        network: network.values,
      }),
      ...(Object.keys(proxy).length > 0 && { proxy }),
      ...(pools && { pools }),
      ...(sleepSchedule && { sleepSchedule }),
    },
    findings: [
      ...top.findings,
      ...network.findings,
      ...findings,
      ...ofPools,
      ...ofSchedule,
    ],
  };
}

/**
 * Parses a request as a person typed it. It never throws: `request` has every field that did parse, and there is a
 * finding for each that did not.
 *
 * @public
 */
export function parseClusterRequest(
  body: unknown,
  options: {
    /** A profile's default proxy, whose URLs get the request's `proxy.username` and `proxy.password`. */
    proxyOfProfile?(name: string): ClusterSettings['proxy'];
  } = {},
): {
  request: Partial<ClusterRequest>;
  findings: PreflightFinding[];
} {
  const { rest, removals } = takeRemovals(body, ['sleepSchedule']);
  const top = parseFields({ ...identity, ...settings, ...handling }, rest, {
    required: ['name', 'owner', 'profile'],
  });
  const { values, findings } = parseGroups(
    top,
    options.proxyOfProfile?.(top.values.profile ?? ''),
  );
  return { request: { ...values, ...removals }, findings };
}

/** Parses the optional fields of a request alone, as a profile's defaults give them. */
export function parseClusterSettings(input: unknown): {
  settings: ClusterSettings;
  findings: PreflightFinding[];
} {
  const { values, findings } = parseGroups(parseFields(settings, input));
  return { settings: values, findings };
}
