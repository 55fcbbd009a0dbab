import {
  BrokenFile,
  kindNamed,
  trimObject,
  type Item,
} from 'backstage-plugin-hosted-clusters-node/internal';
import { decodeText } from './decodeText';
import { kindAt } from './dumpLayout';
import { peek } from './peek';
import { readInPieces, WHOLE_LENGTH } from './readInPieces';
import { readLongJson } from './readLongJson';
import { isNamedAsData, type SavedFile } from './SavedFile';

const START_LENGTH = 64 * 1024;
const JSON_START =
  /^(?:.{0,200}\r?\n){0,2}?\s{0,99}(\[\s{0,99})?\{\s{0,99}"(?:apiVersion|kind|items|metadata)"/;
/** In a dump, only a file with one of these is worth reading. */
const OF_USE =
  /\b(apiVersion|kind|metadata)["']?:|^(NAME|NAMESPACE) +[A-Z]|^API Version: |True +False/m;

/** Whether the start of a file names a kind that diagnosis reads. */
function namesUsedKind(start: string): boolean {
  const valuesOf = (key: string): string[] =>
    [...start.matchAll(new RegExp(`\\b${key}"?: "?([\\w./-]+)`, 'g'))].map(
      ([, value]) => value,
    );
  // Later ones may be those of an owner.
  const apiVersions = valuesOf('apiVersion').slice(0, 2);
  return valuesOf('kind').some(kind =>
    apiVersions.length === 0
      ? kindNamed(kind)
      : apiVersions.some(apiVersion =>
          trimObject({ apiVersion, kind, metadata: { name: '' } }),
        ),
  );
}

/**
 * Reads one file. All counts in a file that a person gave, or put at the top of a folder. Deeper down, where a tool has
 * saved logs and notes too, only objects and tables do. `remark` gets the faults that cannot hide a cluster's.
 */
export async function readFile(
  file: SavedFile,
  now: Date,
  sink: { take(item: Item): void; remark(fault: BrokenFile): void },
): Promise<void> {
  const { start, ended, all } = await peek(decodeText(file), WHOLE_LENGTH);
  const head = start.join('').slice(0, START_LENGTH);
  const isGiven = file.place.length === 0;
  const isData = !isGiven && isNamedAsData(file);
  const isPaste = isGiven || (file.place.length === 1 && !isData && ended);
  if (head.includes('\0')) {
    if (isGiven || isData) {
      throw new BrokenFile('it is not text in UTF-8; save it so');
    }
    return;
  }
  if (!isPaste && !OF_USE.test(head) && !(isData && file.place.length === 1)) {
    return;
  }
  const kind = kindAt(
    isGiven ? file.path.split(/[\\/]/).slice(-1) : file.place,
  );
  const isOfNoUse = (): boolean =>
    !namesUsedKind(head) &&
    (isPaste ? isNamedAsData(file) && /apiVersion/.test(head) : !kind);

  function take(item: Item): void {
    if (item.type === 'unread' && isOfNoUse()) {
      sink.remark(new BrokenFile(item.reason, item.line));
    } else if (
      item.type === 'unread' ||
      isPaste ||
      (item.type === 'object' &&
        !(item.partial && isData && file.place.length > 1))
    ) {
      sink.take(item);
    }
  }

  const json = ended ? null : JSON_START.exec(head);
  try {
    await (json
      ? readLongJson(all, { kind, isArray: Boolean(json[1]) }, take)
      : readInPieces(all, { now, kind }, take));
  } catch (error) {
    if (!(error instanceof BrokenFile) || !isOfNoUse()) {
      throw error;
    }
    sink.remark(error);
  }
}
