import type { KubeObject } from '../../objects';
import type { Kind, Reporting, Seen } from './kinds';
import { trimObject } from './trimObject';

/** Orders text alike in every locale. */
export function byText(a: string = '', b: string = ''): number {
  return Number(a > b) - Number(a < b);
}

function byName(a: KubeObject, b: KubeObject): number {
  return (
    byText(a.kind, b.kind) ||
    byText(a.metadata.namespace, b.metadata.namespace) ||
    byText(a.metadata.name, b.metadata.name)
  );
}

/** Trimmed objects by kind, each once and in order of name, so that nothing depends on the order in which they came. */
export class ObjectIndex {
  private readonly byKind = new Map<string, KubeObject[]>();

  static of(objects: readonly KubeObject[] | undefined): ObjectIndex {
    const sorted = (Array.isArray(objects) ? objects : [])
      .flatMap(object => trimObject(object) ?? [])
      .sort(byName);
    return new ObjectIndex(
      sorted.filter(
        (object, at) => at === 0 || byName(sorted[at - 1], object) !== 0,
      ),
    );
  }

  private constructor(readonly everything: readonly Reporting[]) {
    for (const object of everything) {
      const others = this.byKind.get(object.kind);
      if (others) {
        others.push(object);
      } else {
        this.byKind.set(object.kind, [object]);
      }
    }
  }

  all<K extends Kind>(kind: K): readonly Seen<K>[] {
    return (this.byKind.get(kind) ?? []) as Seen<K>[];
  }

  named<K extends Kind>(
    kind: K,
    name: string | undefined,
  ): Seen<K> | undefined {
    return this.all(kind).find(object => object.metadata.name === name);
  }

  where(test: (object: KubeObject) => boolean): ObjectIndex {
    return new ObjectIndex(this.everything.filter(test));
  }
}
