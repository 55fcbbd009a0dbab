import type { ClusterRequest } from 'backstage-plugin-hosted-clusters-common';
import type { KubeObject } from 'backstage-plugin-hosted-clusters-node/internal';
import { z } from 'zod';
import type { Hub } from '../../fleet/types';
import type { Stored } from '../../kube/KubeClient';
import type { Subject } from '../../timeline/types';
import { termsSchema } from './Terms';

export const SECRET = { apiVersion: 'v1', kind: 'Secret' };
/** The key of both the label that marks a request's Secret, and the annotation with its record. */
export const PENDING = 'hosted-clusters/pending';
/** No cluster's name has a dot, so no part is called this. */
const SUFFIX = '.request';

const time = z.iso.datetime();
const text = z.string();

/** It is a stored format, and holds no secret. */
const recordSchema = z.object({
  /** Also the key of the reservation that holds its name. */
  uid: text,
  owner: text,
  profile: text,
  /** Those on which the requester could create it. */
  hubs: z.array(text),
  idempotencyKey: text,
  requestedBy: text,
  requestedAt: time,
  reason: text.optional(),
  muted: z.boolean().optional(),
  terms: termsSchema,
  /** When its terms were last set. */
  termsAt: time,
  /** It keeps the time that approvers have, also if its profile loses them. */
  wentToApprovers: z.boolean().optional(),
  approval: z
    .object({ by: text, at: time, reason: text.optional() })
    .optional(),
  /** Set before the first attempt to create the cluster, which may exist from then on. */
  begun: z.boolean().optional(),
  /** Why the last attempt failed. */
  heldUp: text.optional(),
  /** Once this is set, nothing is left but to tell of it and remove the Secret. */
  ended: z
    .object({
      as: z.enum(['started', 'withdrawn', 'declined', 'given-up']),
      by: text.optional(),
      reason: text.optional(),
    })
    .optional(),
});

export type RequestRecord = z.output<typeof recordSchema>;

type NewSecret = KubeObject & {
  immutable?: boolean;
  data?: { request?: string };
};

export type RequestSecret = Stored<NewSecret>;

/** A request that waits for a decision or for room. It is a Secret, in the namespace that its cluster is to be in. */
export interface PendingRequest extends RequestRecord {
  /** The cluster's name. */
  id: string;
  hub: Hub;
  secret: RequestSecret;
}

export const toAnnotations = (
  record: RequestRecord,
): Record<string, string> => ({
  [PENDING]: JSON.stringify(recordSchema.parse(record)),
});

export function toSecret(
  { name, namespace }: { name: string; namespace: string },
  record: RequestRecord,
  request: Partial<ClusterRequest>,
): NewSecret {
  return {
    ...SECRET,
    metadata: {
      name: `${name}${SUFFIX}`,
      namespace,
      labels: { [PENDING]: 'true' },
      annotations: toAnnotations(record),
    },
    immutable: true,
    data: { request: Buffer.from(JSON.stringify(request)).toString('base64') },
  };
}

function parseJson(json = ''): unknown {
  try {
    return JSON.parse(json);
  } catch {
    // Its message would quote the text.
    return undefined;
  }
}

/** Undefined for a Secret that is not a request's, or whose record has been damaged. */
export function fromSecret(
  hub: Hub,
  secret: RequestSecret,
): PendingRequest | undefined {
  const { name, annotations, deletionTimestamp } = secret.metadata;
  const record = recordSchema.safeParse(parseJson(annotations?.[PENDING])).data;
  return record && name.endsWith(SUFFIX) && !deletionTimestamp
    ? { ...record, id: name.slice(0, -SUFFIX.length), hub, secret }
    : undefined;
}

/** The request as it was made, with its secrets. Only a Secret that was read live has it. */
export const bodyOf = ({ secret }: PendingRequest): unknown =>
  parseJson(Buffer.from(secret.data?.request ?? '', 'base64').toString());

export function subjectOf(request: PendingRequest): Subject {
  const { id, uid, owner, profile, hub } = request;
  return { id, kind: 'hosted', uid, owner, profile, hub: hub.name };
}
