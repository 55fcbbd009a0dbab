import type { KubeObject } from 'backstage-plugin-hosted-clusters-node';
import { deflateRawSync, inflateRawSync } from 'node:zlib';
import type { Piece } from './Piece';

type Fields = Record<string, unknown>;

const isFields = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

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

/** The API leaves the kind out of the items of a typed list, such as a PodList. */
function* flatten(value: unknown, list: Fields = {}): Generator<KubeObject> {
  if (Array.isArray(value)) {
    for (const item of value) {
      yield* flatten(item, list);
    }
  } else if (isFields(value) && Array.isArray(value.items)) {
    yield* flatten(value.items, value);
  } else if (isFields(value) && isFields(value.metadata)) {
    const kind = value.kind || String(list.kind ?? '').replace(/List$/, '');
    const apiVersion = value.apiVersion || list.apiVersion;
    const { name } = value.metadata;
    if (
      kind &&
      typeof kind === 'string' &&
      typeof apiVersion === 'string' &&
      (typeof name === 'string' || typeof name === 'number')
    ) {
      restoreStatuses(value);
      const metadata = { ...value.metadata, name: String(name) };
      yield { ...value, apiVersion, kind, metadata };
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
        [...flatten(items, value)].forEach(take);
      }
    }
    [...flatten(value)].forEach(take);
  }
}
