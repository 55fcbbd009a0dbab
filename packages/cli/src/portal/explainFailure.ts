import { HostedClustersError } from 'backstage-plugin-hosted-clusters-common';
import { CliError, EXIT } from '../CliError';
import type { Session } from './findSession';

type Caller = Pick<Session, 'url' | 'givenToken'>;

const UNKNOWN_ISSUER = /SELF_SIGNED_CERT|UNABLE_TO_(GET_ISSUER|VERIFY_LEAF)/;

/** What the user knows the portal's address as. */
export const addressOf = (caller?: Caller): string =>
  caller && !caller.givenToken ? caller.url : 'BACKSTAGE_URL';

function explainRefusal(
  { status, message, findings }: HostedClustersError,
  caller?: Caller,
): CliError {
  if (status === 401) {
    return new CliError(
      caller && !caller.givenToken
        ? `The portal did not accept your sign-in. Run: hosted-clusters login ${caller.url}`
        : 'The portal did not accept BACKSTAGE_TOKEN. It may have expired.',
      { exitCode: EXIT.refused },
    );
  }
  if (status < 400) {
    return new CliError(
      `${addressOf(caller)} answered with a redirect (${status}). Give the backend's own address.`,
    );
  }
  if (status === 400 || status === 413) {
    return new CliError(
      findings.length > 0 ? 'The request was refused:' : message,
      {
        details: findings.map(({ severity, field, message: text }) =>
          [severity !== 'error' && severity, field, text]
            .filter(Boolean)
            .join(': '),
        ),
      },
    );
  }
  return new CliError(message, {
    exitCode: status >= 500 || status === 429 ? EXIT.unreachable : EXIT.refused,
  });
}

/** What a failed call means for the user. Anything that is not a failed call is returned as it is. */
export function explainFailure(error: unknown, caller?: Caller): unknown {
  if (error instanceof HostedClustersError) {
    return explainRefusal(error, caller);
  }
  const { name, cause } = error as {
    name?: string;
    cause?: NodeJS.ErrnoException;
  };
  if (name === 'SyntaxError') {
    return new CliError(
      `${addressOf(caller)} did not answer with JSON. Give the backend's own address.`,
    );
  }
  if (UNKNOWN_ISSUER.test(cause?.code ?? '')) {
    return new CliError(
      `The certificate of ${addressOf(caller)} is not trusted (${cause?.code}). Set NODE_EXTRA_CA_CERTS to a file with its certificate authority.`,
      { exitCode: EXIT.unreachable },
    );
  }
  if (name === 'TimeoutError' || (name === 'TypeError' && cause)) {
    return new CliError(
      `The portal at ${addressOf(caller)} did not answer (${cause?.code ?? cause?.message ?? 'timed out'}).`,
      { exitCode: EXIT.unreachable },
    );
  }
  return error;
}
