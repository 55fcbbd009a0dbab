import type { KubeObject } from 'backstage-plugin-hosted-clusters-node/internal';
import { operatorOf } from '../table/operatorOf';
import {
  looksLikeOperatorTable,
  readOperatorTable,
} from '../table/readOperatorTable';
import { BrokenFile } from './BrokenFile';
import { decodeText } from './decodeText';
import { isShellNoise } from './isShellNoise';
import { objectsOf } from './objectsOf';
import { parseJson } from './parseJson';
import { parseYaml } from './parseYaml';
import { peek } from './peek';
import { isNamedAsData, type SavedFile } from './SavedFile';
import { splitJson } from './splitJson';
import { splitLines } from './splitLines';
import { splitYaml } from './splitYaml';

/** A file whose start has been looked at. */
export interface OpenFile {
  /** `other` is text with no sign of a Kubernetes object in it. */
  holds: 'objects' | 'table' | 'nothing' | 'other';
  /** True when its start was all of it. */
  short: boolean;
  read(take: (object: KubeObject) => void): Promise<void>;
}

const START_LENGTH = 64 * 1024;
const ANY_KEY = /(^|[\s{,])["']?(apiVersion|kind)["']?\s*:/;
/** A log or a note in a folder may mention a kind, so it takes more to tell that it holds objects. */
const OBJECT_START = {
  json: /^[\s[]*\{\s*"(apiVersion|kind|items|metadata)"/,
  yaml: /^(- )?(apiVersion|kind): \S+\n *\w+:/,
};
const DESCRIPTION = /^Name: {2,}\S+\n(Namespace|Roles|Labels): /;

/** Tells YAML, JSON and an operator table apart by content, since a pasted file has any name or none. */
export async function openFile(file: SavedFile, now: Date): Promise<OpenFile> {
  const { start, ended, all } = await peek(decodeText(file), START_LENGTH);
  const lines = start
    .join('')
    .slice(0, START_LENGTH)
    .split(/\r\n?|\n/);
  const firstLine = lines.findIndex(
    line => !/^\s*(#|\/\/|$)|^---\s*$/.test(line) && !isShellNoise(line),
  );
  const text = firstLine < 0 ? '' : lines.slice(firstLine).join('\n');
  const isJson = /^\s*(\{\s*["}]|\[\s*(\{\s*["}]|\]))/.test(text);
  const isExpected = file.place.length === 0 || isNamedAsData(file);
  const hasObjects = isExpected
    ? ANY_KEY.test(text)
    : OBJECT_START[isJson ? 'json' : 'yaml'].test(text);

  if (file.place.length === 0 && DESCRIPTION.test(text)) {
    throw new BrokenFile(
      "this is what `oc describe` prints, which loses the fields' names; save `oc get -o yaml` instead",
    );
  }

  if (!isJson && !hasObjects && looksLikeOperatorTable(lines)) {
    return {
      holds: 'table',
      short: ended,
      async read(take) {
        const rows = await readOperatorTable(splitLines(all));
        rows.forEach(row => take(operatorOf(row, now)));
      },
    };
  }
  const otherwise = text === '' && ended ? 'nothing' : 'other';
  return {
    holds: hasObjects ? 'objects' : otherwise,
    short: ended,
    read: take =>
      isJson
        ? objectsOf(splitJson(all), parseJson, take)
        : objectsOf(splitYaml(all), parseYaml, take),
  };
}
