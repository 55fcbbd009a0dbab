import { HostedClustersError } from 'backstage-plugin-hosted-clusters-common';
import { CliError, EXIT } from '../CliError';

function explainRefusal({
  status,
  message,
  findings,
}: HostedClustersError): CliError {
  if (status === 401) {
    return new CliError(
      'The portal did not accept BACKSTAGE_TOKEN. It may have expired.',
      { exitCode: EXIT.refused },
    );
  }
  if (status < 400) {
    return new CliError(
      `BACKSTAGE_URL answered with a redirect (${status}). Set it to the backend's own address.`,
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
export function explainFailure(error: unknown): unknown {
  if (error instanceof HostedClustersError) {
    return explainRefusal(error);
  }
  const { name, cause } = error as {
    name?: string;
    cause?: NodeJS.ErrnoException;
  };
  if (name === 'SyntaxError') {
    return new CliError(
      "BACKSTAGE_URL did not answer with JSON. Set it to the backend's own address.",
    );
  }
  if (name === 'TimeoutError' || (name === 'TypeError' && cause)) {
    return new CliError(
      `The portal at BACKSTAGE_URL did not answer (${cause?.code ?? cause?.message ?? 'timed out'}).`,
      { exitCode: EXIT.unreachable },
    );
  }
  return error;
}
