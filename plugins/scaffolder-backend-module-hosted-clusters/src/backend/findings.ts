import type { LoggerService } from '@backstage/backend-plugin-api';
import { InputError } from '@backstage/errors';
import {
  HostedClustersError,
  type PreflightFinding,
} from 'backstage-plugin-hosted-clusters-common';

const describe = ({ field, message }: PreflightFinding): string =>
  field ? `${field}: ${message}` : message;

/** Logs what the requester should know although it stops nothing. */
export function logAdvice(
  logger: LoggerService,
  findings: PreflightFinding[],
): void {
  for (const finding of findings.filter(
    ({ severity }) => severity !== 'error',
  )) {
    logger[finding.severity === 'warning' ? 'warn' : 'info'](describe(finding));
  }
}

export function throwIfRefused(findings: PreflightFinding[]): void {
  const errors = findings.filter(({ severity }) => severity === 'error');
  if (errors.length > 0) {
    throw new InputError(errors.map(describe).join('\n'));
  }
}

/** For `catch`: a task shows only an error's message, so a refusal's findings go into it. */
export function rethrowWithFindings(error: unknown): never {
  if (error instanceof HostedClustersError) {
    throwIfRefused(error.findings);
  }
  throw error;
}
