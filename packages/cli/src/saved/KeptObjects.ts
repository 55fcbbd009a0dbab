import {
  trimObject,
  type KubeObject,
} from 'backstage-plugin-hosted-clusters-node/internal';
import { CliError } from '../CliError';
import { inMib, LIMITS } from './limits';
import { Surplus } from './Surplus';

interface Kept {
  /** A parsed string is a view of the text around it, and would keep the whole dump in memory. This is a copy. */
  json: string;
  /** Higher is newer. A table's row has no resourceVersion, and so gives way to the object itself. */
  revision: number;
}

function keyOf({ apiVersion, kind, metadata }: KubeObject): string {
  const group = apiVersion.slice(0, apiVersion.indexOf('/') + 1);
  return [group, kind, metadata.namespace, metadata.name].join(' ');
}

/** One cluster's objects, trimmed, and each once: a dump saves many of them in two places. */
export class KeptObjects {
  readonly #objects = new Map<string, Kept>();
  readonly surplus = new Surplus();
  #bytes = 0;

  add(object: KubeObject, options: { fromTable?: boolean } = {}): void {
    const key = keyOf(object);
    const earlier = this.#objects.get(key);
    const trimmed =
      (earlier || !this.surplus.claims(object)) && trimObject(object);
    if (!trimmed) {
      return;
    }
    const revision = options.fromTable
      ? -1
      : Number(object.metadata.resourceVersion) || 0;
    if (earlier && earlier.revision > revision) {
      return;
    }
    const json = JSON.stringify(trimmed);
    this.#objects.set(key, { json, revision });
    this.#bytes += json.length - (earlier?.json.length ?? 0);
    if (this.#bytes > LIMITS.keptBytes) {
      throw new CliError(
        `The objects that a diagnosis needs exceed the limit of ${inMib(LIMITS.keptBytes)}. Save one cluster's, as \`hcp dump cluster\` does.`,
      );
    }
  }

  /** Empties it. */
  takeAll(): KubeObject[] {
    const objects: KubeObject[] = [];
    for (const [key, { json }] of this.#objects) {
      // Marked as trimmed, so that the engine makes no second copy.
      objects.push(trimObject(JSON.parse(json)) ?? JSON.parse(json));
      this.#objects.delete(key);
    }
    return objects;
  }
}
