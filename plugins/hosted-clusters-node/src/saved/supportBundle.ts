import type { Health } from 'backstage-plugin-hosted-clusters-common';
import { maskUrlCredentials } from 'backstage-plugin-hosted-clusters-common/internal';
import { z } from 'zod';
import { redact, trimObject, type Snapshot } from '../health';
import type { KubeObject } from '../objects';
import type { Saved } from './Saved';

/** The file that marks a support bundle, and holds what diagnosis knew besides objects. */
export const BUNDLE_CONTEXT = 'hosted-clusters-context.json';

const text = z.string();
const side = z.enum(['management', 'guest']);

// Fields that are not named here pass as they are.
const contextSchema = z.looseObject({
  takenAt: z.iso.datetime(),
  kind: z.enum(['hosted', 'hub', 'attached']).optional(),
  cluster: z.object({ namespace: text, name: text }).optional(),
  guestError: text.optional(),
  knownOperators: z.array(text).optional(),
  unseen: z.array(z.looseObject({ side, kind: text, reason: text })).optional(),
  servedApiGroups: z.array(text).optional(),
  staleSince: text.optional(),
  staleReason: text.optional(),
  portal: z
    .object({
      profile: z
        .looseObject({
          allowedFields: z.array(text),
          maxWorkers: z.number().optional(),
          completesNoProxy: z.boolean(),
          hasPullSecret: z.boolean(),
        })
        .optional(),
    })
    .optional(),
  logs: z.array(z.looseObject({ text })).optional(),
});

/** A proxy's URL may be too malformed for `redact` to know it for one. */
const redactField = (key: string, value: string): string =>
  redact(/^https?Proxy$/.test(key) ? maskUrlCredentials(value) : value);

const redacted = (value: unknown): string =>
  JSON.stringify(
    value,
    (key, each) => (typeof each === 'string' ? redactField(key, each) : each),
    2,
  );

const listOf = (objects: KubeObject[]): string =>
  redacted({
    apiVersion: 'v1',
    kind: 'List',
    items: objects.flatMap(object => trimObject(object) ?? []),
  });

/** The files of a support bundle, by name. Objects have only the fields that diagnosis reads, and all text is redacted. */
export function bundleFiles(
  { management, guest, ...context }: Snapshot,
  health: Health,
  takenAt: Date,
): Record<string, string> {
  return {
    [BUNDLE_CONTEXT]: redacted({ takenAt, ...context }),
    'management.json': listOf(management),
    ...(guest && { 'guest.json': listOf(guest) }),
    'health.json': redacted(health),
  };
}

/** Reads the file `BUNDLE_CONTEXT`. Undefined if it is damaged. */
export function readBundleContext(
  json: string,
): Required<Pick<Saved, 'bundle' | 'takenAt'>> | undefined {
  try {
    const { takenAt, ...bundle } = contextSchema.parse(JSON.parse(json));
    return { bundle, takenAt: new Date(takenAt) };
  } catch {
    return undefined;
  }
}
