import {
  trimObject,
  type KubeObject,
} from 'backstage-plugin-hosted-clusters-node';
import { CliError } from '../CliError';
import { inMib, LIMITS } from './limits';

interface Kept {
  /** A parsed string is a view of the text around it, and would keep the whole dump in memory. This is a copy. */
  json: string;
  /** Higher is newer. A table's row has no resourceVersion, and so gives way to the object itself. */
  revision: number;
}

function keyOf({ apiVersion, kind, metadata }: KubeObject): string {
  const group = apiVersion.includes('/') ? apiVersion.split('/')[0] : '';
  return JSON.stringify([group, kind, metadata.namespace, metadata.name]);
}

/** One cluster's objects, trimmed, and each once: a dump saves many of them in two places. */
export class KeptObjects {
  readonly #objects = new Map<string, Kept>();
  readonly #events = new Map<string, Kept>();
  #bytes = 0;
  droppedEvents = 0;

  add(object: KubeObject, options: { fromTable?: boolean } = {}): void {
    const trimmed = trimObject(object);
    if (!trimmed) {
      return;
    }
    const shelf = object.kind === 'Event' ? this.#events : this.#objects;
    const key = keyOf(object);
    const earlier = shelf.get(key);
    const revision = options.fromTable
      ? -1
      : Number(object.metadata.resourceVersion) || 0;
    if (earlier && earlier.revision > revision) {
      return;
    }
    const json = JSON.stringify(trimmed);
    shelf.set(key, { json, revision });
    this.#bytes += json.length - (earlier?.json.length ?? 0);
    if (this.#events.size > LIMITS.events * 2) {
      this.#dropOldEvents();
    }
    if (this.#bytes > LIMITS.keptBytes) {
      throw new CliError(
        `The objects that a diagnosis needs exceed the limit of ${inMib(LIMITS.keptBytes)}. Save one cluster's, as \`hcp dump cluster\` does.`,
      );
    }
  }

  /** Empties it. */
  takeAll(): KubeObject[] {
    this.#dropOldEvents();
    const objects: KubeObject[] = [];
    for (const shelf of [this.#objects, this.#events]) {
      for (const [key, { json }] of shelf) {
        // Marked as trimmed, so that the engine makes no second copy.
        objects.push(trimObject(JSON.parse(json)) ?? JSON.parse(json));
        shelf.delete(key);
      }
    }
    return objects;
  }

  #dropOldEvents(): void {
    const old = [...this.#events]
      .sort(([, a], [, b]) => a.revision - b.revision)
      .slice(0, -LIMITS.events);
    for (const [key, { json }] of old) {
      this.#events.delete(key);
      this.#bytes -= json.length;
    }
    this.droppedEvents += old.length;
  }
}
