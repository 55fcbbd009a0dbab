import { BrokenFile } from 'backstage-plugin-hosted-clusters-node/internal';
import { createReadStream } from 'node:fs';
import { text } from 'node:stream/consumers';
import { CliError } from '../CliError';
import { decodeText } from '../saved/decodeText';
import { filesOnDisk } from '../saved/filesOnDisk';
import type { Terminal } from '../terminal/Terminal';
import { parseAsTyped } from './parseAsTyped';

/** What an option is given to remove its setting. */
export const NONE = 'none';

export async function readFieldsFile(
  path: string,
  terminal: Terminal,
): Promise<Record<string, unknown>> {
  const files =
    path === '-'
      ? [{ path, place: [], bytes: terminal.stdin }]
      : filesOnDisk(path);
  try {
    for (const file of files) {
      const fields =
        file.place.length === 0 &&
        parseAsTyped((await text(decodeText(file))).replaceAll('\u00a0', ' '));
      if (fields) {
        return fields;
      }
    }
  } catch (error) {
    throw error instanceof BrokenFile
      ? new CliError(`${error.describe(path)}.`)
      : error;
  }
  throw new CliError(
    `${path} must be a file with the fields, as YAML or JSON.`,
  );
}

/** Messages name the option and not its value, which may be a secret that was given in place of its file. */
export async function readOptionFile(
  option: string,
  path: string | undefined,
  terminal: Terminal,
): Promise<string | undefined> {
  if (path === undefined || path === NONE) {
    return path;
  }
  const bytes = path === '-' ? terminal.stdin : createReadStream(path);
  const content = await text(decodeText({ path, place: [], bytes })).catch(
    () => '',
  );
  if (!content.trim()) {
    throw new CliError(
      `${option} must name a file that can be read and is not empty, or be - for standard input.`,
    );
  }
  return content;
}
