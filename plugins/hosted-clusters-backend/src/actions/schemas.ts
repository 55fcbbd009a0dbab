import { z } from 'zod/v3';

// These describe the fields to an assistant. What is typed into them goes through the same parser as every request.

const count = z.union([z.number(), z.string()]);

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
    sshKey: z.string().optional().describe('A public key'),
    network: z
      .object({
        clusterCidr: z.string().optional(),
        serviceCidr: z.string().optional(),
      })
      .passthrough()
      .optional(),
    proxy: z
      .object({
        httpProxy: z.string(),
        httpsProxy: z.string(),
        noProxy: z.string(),
        trustedCA: z.string(),
      })
      .partial()
      .passthrough()
      .optional(),
    admission: z
      .record(z.unknown())
      .optional()
      .describe('pluginConfig and pluginOrderOverride'),
  })
  // A misspelt field must reach the parser, which names it.
  .passthrough();

export const changeSchema = z
  .object({
    workers: z
      .union([count, z.object({ min: count, max: count })])
      .describe('A number, or a range to autoscale in'),
    version: z.string().describe('The version to upgrade to'),
    lifetime: z.string().describe('The new lifetime, counted from now'),
    sleeping: z.boolean().describe('Whether its workers are off'),
    sleepSchedule: z
      .object({
        sleep: z.string(),
        wake: z.string(),
        timeZone: z.string().optional(),
      })
      .passthrough()
      .nullable()
      .describe(
        'When it sleeps and wakes, as cron expressions; null removes the schedule',
      ),
    protected: z.boolean().describe('Whether it refuses deletion and expiry'),
    owner: z.string().describe('The group to transfer it to'),
  })
  .partial()
  .passthrough();

export const anyObject = z.object({}).passthrough();
