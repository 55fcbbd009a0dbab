/** The exit codes, which docs/cli.md promises to pipelines. */
export const EXIT = {
  ok: 0,
  found: 1,
  unusable: 2,
  refused: 3,
  unreachable: 4,
  timedOut: 5,
  bug: 70,
} as const;

export type ExitCode = (typeof EXIT)[keyof typeof EXIT];

/** Ends a command with a message for a person. */
export class CliError extends Error {
  readonly exitCode: ExitCode;
  /** Lines to list under the message. */
  readonly details: string[];

  constructor(
    message: string,
    options: { exitCode?: ExitCode; details?: string[] } = {},
  ) {
    super(message);
    this.exitCode = options.exitCode ?? EXIT.unusable;
    this.details = options.details ?? [];
  }
}
