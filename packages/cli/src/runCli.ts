import { Command, CommanderError, type OptionValues } from 'commander';
import { description, version } from '../package.json';
import { CliError, EXIT, type ExitCode } from './CliError';
import type { Subcommand } from './Subcommand';
import { Terminal, type Process } from './terminal/Terminal';

function optionsOf(command: Command): never {
  const named = command.registeredArguments.map((argument, index) => [
    argument.name(),
    command.processedArgs[index],
  ]);
  return {
    ...command.opts<OptionValues>(),
    ...Object.fromEntries(named),
  } as never;
}

function report(error: unknown, terminal: Terminal): ExitCode {
  if (error instanceof CommanderError) {
    return error.exitCode === 0 ? EXIT.ok : EXIT.unusable;
  }
  if (error instanceof CliError) {
    terminal.note(`error: ${error.message}`);
    error.details.forEach(detail => terminal.note(`  ${detail}`));
    return error.exitCode;
  }
  terminal.note('error: This is a bug in hosted-clusters. Please report it.');
  String(error instanceof Error ? error.stack : error)
    .split('\n')
    .forEach(line => terminal.note(line));
  return EXIT.bug;
}

export async function runCli(
  subcommands: Subcommand[],
  args: string[],
  process: Process,
): Promise<ExitCode> {
  const terminal = new Terminal(process);
  let exitCode: ExitCode = EXIT.ok;
  const program = new Command('hosted-clusters')
    .description(`${description}.`)
    .version(version)
    // `create --version 4.20` is the cluster's version, not ours.
    .enablePositionalOptions()
    .showHelpAfterError('Add --help to see the options.')
    .configureOutput({
      writeOut: text => process.stdout.write(text),
      writeErr: text => process.stderr.write(text),
    })
    .exitOverride();
  subcommands.forEach(subcommand => {
    const command = subcommand.describe(program.command(subcommand.name));
    command.action(async () => {
      const run = await subcommand.load();
      exitCode = await run(optionsOf(command), terminal);
    });
  });
  try {
    await program.parseAsync(args, { from: 'user' });
    return exitCode;
  } catch (error) {
    return report(error, terminal);
  }
}
