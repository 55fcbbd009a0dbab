/** Runs a script's body and exits with its code. A failure is one sentence on standard error, not a stack. */
export function runScript(body: () => Promise<number>): void {
  body().then(
    code => process.stdout.write('', () => process.exit(code)),
    (error: Error) =>
      process.stderr.write(`${error.message}\n`, () => process.exit(1)),
  );
}
