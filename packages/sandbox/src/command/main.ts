import { runCommand, UsageError } from './runCommand';

runCommand(process.argv.slice(2)).then(
  report => process.stdout.write(`${report}\n`),
  error => {
    process.stderr.write(`${error.message}\n`);
    process.exitCode = error instanceof UsageError ? 2 : 1;
  },
);
