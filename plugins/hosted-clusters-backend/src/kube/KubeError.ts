export type KubeErrorReason =
  | 'not-found'
  | 'not-served'
  | 'already-exists'
  | 'conflict'
  | 'expired'
  | 'invalid'
  | 'unauthorized'
  | 'forbidden'
  | 'throttled'
  | 'unreachable'
  | 'failed';

/** A failed call to a cluster. Its message is a sentence for a person, and holds no header, body or credential. */
export class KubeError extends Error {
  readonly name = 'KubeError';

  constructor(
    message: string,
    readonly reason: KubeErrorReason,
    /** The API server's own complaints about single fields. */
    readonly causes: { field?: string; message?: string }[] = [],
    /** How long the server asked us to wait, in milliseconds. */
    readonly retryAfter?: number,
    /** The HTTP status, when the server answered. */
    readonly code?: number,
  ) {
    super(message);
  }
}

export function isKubeError(
  error: unknown,
  ...reasons: KubeErrorReason[]
): error is KubeError {
  return (
    error instanceof KubeError &&
    (reasons.length === 0 || reasons.includes(error.reason))
  );
}
