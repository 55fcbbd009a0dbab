import { z } from 'zod/v3';

// These describe the fields to an assistant. What is typed into them goes through the same parser as every request.
// A plain object would drop a key that it does not know. Each is strict, or passes the key on for the parser to refuse.

const count = z.union([z.number(), z.string()]);

const workers = z
  .union([count, z.object({ min: count, max: count }).passthrough()])
  .describe('A number, or a range to autoscale in');
const pool = z
  .object({
    type: z
      .string()
      .describe("One of the profile's poolTypes; only for a new pool"),
    workers,
  })
  .partial()
  .passthrough();
const schedule = z
  .object({
    sleep: z.string(),
    wake: z.string(),
    timeZone: z.string().optional(),
  })
  .passthrough()
  .nullable();
const text = z.string().nullable();
const proxy = z
  .object({ httpProxy: text, httpsProxy: text, noProxy: text, trustedCA: text })
  .partial()
  .passthrough();

const maintenanceWindow = text.describe(
  "When a rollout may change it, such as Sat,Sun 02:00-06:00 Europe/Berlin; null stands for the profile's",
);

export const READ_ONLY = {
  readOnly: true,
  destructive: false,
  idempotent: true,
};

export const idSchema = z.string().describe("The cluster's id");
/** An empty one must not be taken for none, which would mean any cluster of that name. */
export const uidSchema = z
  .string()
  .trim()
  .min(1)
  .optional()
  .describe(
    "The cluster's uid, so that a later cluster of the same name is spared",
  );

/** It offers no field for a secret. */
export const requestSchema = z
  .object({
    name: z.string().describe('A DNS label, unique in the fleet'),
    owner: z
      .string()
      .describe('The owning group, such as group:default/team-a'),
    profile: z
      .string()
      .describe('One of the profiles that list-profiles gives'),
    version: z
      .string()
      .optional()
      .describe('An OpenShift version that the profile offers, such as 4.20'),
    arch: z.string().optional().describe('amd64 or arm64'),
    workers: count.optional(),
    cores: count.optional().describe('Per worker'),
    memory: z.string().optional().describe('Per worker, such as 8Gi'),
    lifetime: z
      .string()
      .optional()
      .describe('How long until it is deleted, such as 8h'),
    fresh: z
      .boolean()
      .optional()
      .describe(
        'Installs a new cluster, even if a warm one is ready. A warm one has generated DNS names',
      ),
    sshKey: z.string().optional().describe('A public key'),
    network: z
      .object({
        clusterCidr: z.string().optional(),
        serviceCidr: z.string().optional(),
      })
      .passthrough()
      .optional(),
    proxy: proxy.optional(),
    admission: z
      .record(z.unknown())
      .optional()
      .describe('pluginConfig and pluginOrderOverride'),
    labels: z.record(z.string()).optional(),
    maintenanceWindow: maintenanceWindow.optional(),
    pools: z
      .record(pool)
      .optional()
      .describe('Node pools beside the first, by name'),
    sleepSchedule: schedule
      .optional()
      .describe(
        "When it sleeps and wakes, as cron expressions; null declines the profile's",
      ),
    queue: z
      .boolean()
      .optional()
      .describe('Wait for quota or room, where it would otherwise be refused'),
    reason: z
      .string()
      .optional()
      .describe("Why it is needed, for the profile's approvers"),
  })
  .passthrough();

export const changeSchema = z
  .object({
    workers,
    version: z.string().describe('The version to upgrade to'),
    lifetime: z.string().describe('The new lifetime, counted from now'),
    sleeping: z.boolean().describe('Whether its workers are off'),
    sleepSchedule: schedule.describe(
      'When it sleeps and wakes, as cron expressions; null removes the schedule',
    ),
    cordoned: z
      .string()
      .nullable()
      .describe(
        'For administrators, on a hub: why it is to take no new cluster; null lifts that',
      ),
    protected: z.boolean().describe('Whether it refuses deletion and expiry'),
    owner: z.string().describe('The group to transfer it to'),
    profile: z
      .string()
      .describe('For administrators: the profile to adopt it into'),
    maintenanceWindow,
    cores: count.describe('Per worker'),
    memory: z.string().describe('Per worker, such as 8Gi'),
    sshKey: text.describe("A public key; null goes back to the profile's"),
    pullSecret: z
      .union([z.string(), z.record(z.unknown())])
      .nullable()
      .describe(
        "The owner's own registry credentials, in place of the former; the profile's stay. null removes them. No reply repeats it",
      ),
    proxy: proxy
      .nullable()
      .describe(
        "Keys that are not named stay; null goes back to the profile's",
      ),
    admission: z
      .record(z.unknown())
      .nullable()
      .describe(
        "pluginConfig and pluginOrderOverride; null goes back to the profile's",
      ),
    labels: z
      .record(text)
      .describe('Those that are not named stay; null removes one'),
    pools: z
      .record(pool.nullable())
      .describe(
        'Node pools by name. Those that are not named stay; null removes one',
      ),
    reason: z
      .string()
      .describe('For those who must approve or accept the change'),
  })
  .partial()
  .passthrough();

export const consentSchema = z
  .boolean()
  .optional()
  .describe(
    'True once the user has seen the plan, and agreed that it replaces workers',
  );

export const anyObject = z.object({}).passthrough();
