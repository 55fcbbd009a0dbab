import type { AdmissionInForce } from 'backstage-plugin-hosted-clusters-common';
import { z } from 'zod';

export const PLUGIN_NAMES = [
  'RunOnceDuration',
  'ClusterResourceOverride',
] as const;

export type PluginName = (typeof PLUGIN_NAMES)[number];

export function isPluginName(name: string): name is PluginName {
  return PLUGIN_NAMES.some(ours => ours === name);
}

/** Values that config takes from the environment arrive as text. */
function wholeNumber(min: number, max: number): z.ZodType<number> {
  const error = `must be a whole number from ${min} to ${max}`;
  return z.preprocess(
    value =>
      typeof value === 'string' && /^\s*\d+\s*$/.test(value)
        ? Number(value)
        : value,
    z
      .number({ error })
      .refine(n => Number.isInteger(n) && n >= min && n <= max, { error }),
  );
}

export const deadlineShape = {
  // The API server refuses a pod whose deadline does not fit 32 bits.
  activeDeadlineSecondsOverride: wholeNumber(1, 2 ** 31 - 1),
};

export const overridesShape = {
  limitCPUToMemoryPercent: wholeNumber(0, 10_000).optional(),
  cpuRequestToLimitPercent: wholeNumber(0, 100).optional(),
  memoryRequestToLimitPercent: wholeNumber(0, 100).optional(),
};

/** A percentage that is absent or 0 skips its step. */
export type Overrides = Partial<Record<keyof typeof overridesShape, number>>;

/** An admission plugin that the suite enforces, with its settings. */
export type AdmissionPlugin =
  | {
      plugin: 'RunOnceDuration';
      settings: { activeDeadlineSecondsOverride: number };
    }
  | {
      plugin: 'ClusterResourceOverride';
      settings: {
        limitCPUToMemoryPercent?: number;
        cpuRequestToLimitPercent?: number;
        memoryRequestToLimitPercent?: number;
      };
    };

export const admissionPluginSchema: z.ZodType<AdmissionPlugin> =
  z.discriminatedUnion('plugin', [
    z.object({
      plugin: z.literal('RunOnceDuration'),
      settings: z.object(deadlineShape),
    }),
    z.object({
      plugin: z.literal('ClusterResourceOverride'),
      settings: z.object(overridesShape),
    }),
  ]);

/** An admission plugin, and how one guest enforces it. */
export type EnforcedPlugin = AdmissionPlugin &
  Required<Pick<AdmissionInForce, 'mechanism'>>;

export type Mechanism = EnforcedPlugin['mechanism'];
