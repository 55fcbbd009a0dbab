import type { KubeObject } from 'backstage-plugin-hosted-clusters-node/internal';
import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { BrokenFile } from './BrokenFile';
import { isFields, type Fields } from './Fields';
import { identify } from './identify';
import { LIMITS } from './limits';
import type { Piece } from './Piece';

// An editor or a script that drops the quotes turns the status "True" into a boolean.
function restoreStatuses({ status }: Fields): void {
  if (isFields(status) && Array.isArray(status.conditions)) {
    for (const condition of status.conditions.filter(isFields)) {
      if (typeof condition.status === 'boolean') {
        condition.status = condition.status ? 'True' : 'False';
      }
    }
  }
}

function* flatten(
  value: unknown,
  list: Fields = {},
): Generator<KubeObject | 'nameless'> {
  if (Array.isArray(value)) {
    for (const item of value) {
      yield* flatten(item, list);
    }
  } else if (isFields(value) && Array.isArray(value.items)) {
    yield* flatten(value.items, value);
  } else if (isFields(value)) {
    restoreStatuses(value);
    const object = identify(value, list);
    if (object) {
      yield object;
    }
  }
}

const lacksKind = (list: Fields): boolean =>
  !list.kind &&
  Array.isArray(list.items) &&
  list.items.some(item => isFields(item) && !item.kind);

/** Passes on each Kubernetes object in the pieces of one file. Anything else in them is left out. */
export async function objectsOf(
  pieces: AsyncIterable<Piece>,
  parse: (piece: Piece) => unknown,
  take: (object: KubeObject) => void,
): Promise<void> {
  // With sorted keys a list's kind follows its items, so they wait for it, compressed.
  const waiting: Buffer[] = [];
  let idle = 0;

  function takeAll(piece: Piece, value: unknown, list?: Fields): void {
    const objects = [...flatten(value, list)];
    if (objects.length === 0 && ++idle > LIMITS.idleDocuments) {
      throw new BrokenFile(
        `it is past the limit of ${LIMITS.idleDocuments} documents with no object`,
        piece.lineOf(0),
      );
    }
    for (const object of objects) {
      if (object === 'nameless') {
        throw new BrokenFile(
          'an object in the document that starts here has a status but no metadata.name; save it whole',
          piece.lineOf(0),
        );
      }
      take(object);
    }
  }

  for await (const piece of pieces) {
    const value = parse(piece);
    if (piece.continued && isFields(value) && lacksKind(value)) {
      const packed = deflateRawSync(JSON.stringify(value.items), { level: 1 });
      waiting.push(Buffer.from(packed));
      continue;
    }
    if (!piece.continued && isFields(value)) {
      for (const packed of waiting.splice(0)) {
        const items = JSON.parse(inflateRawSync(packed).toString());
        takeAll(piece, items, value);
      }
    }
    takeAll(piece, value);
  }
}
