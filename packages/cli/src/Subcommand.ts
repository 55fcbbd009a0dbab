import type { Command } from 'commander';
import type { ExitCode } from './CliError';
import type { Terminal } from './terminal/Terminal';

/** Does a command's work. Its arguments arrive among the options, under their names. */
export type Run<Options> = (
  options: Options,
  terminal: Terminal,
) => Promise<ExitCode>;

/** A command. What it needs to run is loaded only when it is chosen, which keeps start-up short. */
export interface Subcommand {
  name: string;
  describe(command: Command): Command;
  load(): Promise<Run<never>>;
}
