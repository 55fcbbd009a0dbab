import type { PreflightFinding } from '../types';

interface ErrorBody {
  error?: { message?: unknown; findings?: PreflightFinding[] };
}

/**
 * A refusal by the backend, with the sentence that it gave.
 *
 * @public
 */
export class HostedClustersError extends Error {
  readonly name = 'HostedClustersError';
  /** The HTTP status. */
  readonly status: number;
  /** Set when a request was refused by preflight. */
  readonly findings: PreflightFinding[];
  /** Set when the caller was rate-limited. */
  readonly retryAfterSeconds?: number;

  constructor(
    message: string,
    details: {
      status: number;
      findings?: PreflightFinding[];
      retryAfterSeconds?: number;
    },
  ) {
    super(message);
    this.status = details.status;
    this.findings = details.findings ?? [];
    this.retryAfterSeconds = details.retryAfterSeconds;
  }

  static async fromResponse(response: Response): Promise<HostedClustersError> {
    // A gateway in front of the backend answers with something other than JSON.
    const body: ErrorBody | undefined = await response
      .json()
      .catch(() => undefined);
    const message = body?.error?.message;
    return new HostedClustersError(
      typeof message === 'string'
        ? message
        : `The portal answered with status ${response.status}.`,
      {
        status: response.status,
        findings: body?.error?.findings,
        retryAfterSeconds:
          Number(response.headers.get('retry-after')) || undefined,
      },
    );
  }
}
