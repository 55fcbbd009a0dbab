import type { KubeObject } from 'backstage-plugin-hosted-clusters-node/internal';
import { CliError } from '../CliError';
import { guestOf } from './dumpLayout';
import { filesOnDisk } from './filesOnDisk';
import { KeptObjects } from './KeptObjects';
import { openFile, type OpenFile } from './openFile';
import { readDumpTime } from './readDumpTime';
import { isNamedAsData, type SavedFile } from './SavedFile';
import { Unpacker } from './Unpacker';

/** What was found under the paths. */
export interface Saved {
  objects: KubeObject[];
  /** Objects from inside hosted clusters, by the cluster's name; the name is empty where the path gives none. */
  guests: Map<string, KubeObject[]>;
  /** When the dump was taken, if it says. */
  takenAt?: Date;
  /** Files with objects that could not be read to their end. */
  broken: string[];
  /** What else was passed over. */
  remarks: string[];
}

/** Reads files, folders, archives and (for `-`) standard input. `now` dates the ages in a table. */
export async function readSaved(
  paths: string[],
  options: { stdin: AsyncIterable<Buffer>; now: Date },
): Promise<Saved> {
  const saved: Saved = {
    objects: [],
    guests: new Map(),
    broken: [],
    remarks: [],
  };
  const clusters = new Map<string | undefined, KeptObjects>();
  const strays = new WeakSet<SavedFile['place']>();
  let objectCount = 0;
  /** What the files under the current path hold. */
  const held = new Set<OpenFile['holds']>();

  async function read(file: SavedFile): Promise<void> {
    if (file.place.at(-1) === 'timestamp') {
      const time = await readDumpTime(file);
      saved.takenAt =
        time && time > (saved.takenAt ?? 0) ? time : saved.takenAt;
      return;
    }
    const open = await openFile(file, options.now);
    if (open.holds === 'other' && file.place.length > 0) {
      if (!open.short || !isNamedAsData(file)) {
        return;
      }
      strays.add(file.place);
    }
    const guest = guestOf(file.place);
    const kept = clusters.get(guest) ?? new KeptObjects();
    clusters.set(guest, kept);
    held.add(open.holds);
    await open.read(object => {
      objectCount += 1;
      kept.add(object, { fromTable: open.holds === 'table' });
    });
  }

  const unpacker = new Unpacker({
    read,
    broken(file, fault) {
      if (file.place.length === 0) {
        throw new CliError(`${fault.describe(file.path)}.`);
      }
      const list = strays.has(file.place) ? saved.remarks : saved.broken;
      list.push(`${fault.describe(file.path)}.`);
    },
  });
  for (const path of paths) {
    const label = path === '-' ? 'standard input' : path;
    const files =
      path === '-'
        ? [{ path: label, place: [], bytes: options.stdin }]
        : filesOnDisk(path);
    objectCount = 0;
    held.clear();
    for (const file of files) {
      await unpacker.visit(file);
    }
    if (objectCount === 0 && (held.has('other') || held.size === 0)) {
      throw new CliError(
        `${label} holds no Kubernetes object, and no table from \`oc get clusteroperators\`.`,
        { details: [...saved.broken, ...saved.remarks] },
      );
    }
    if (objectCount === 0) {
      saved.remarks.push(`${label} holds no object.`);
    }
  }

  for (const [guest, kept] of clusters) {
    const objects = kept.takeAll();
    // A whole dump may sit in a folder that is named like a guest's.
    if (guest === undefined || objects.some(o => o.kind === 'HostedCluster')) {
      saved.objects = saved.objects.concat(objects);
    } else {
      saved.guests.set(guest, objects);
    }
    if (kept.surplus.dropped > 0) {
      saved.remarks.push(
        `${kept.surplus.dropped} events and untroubled pods were left out, being like many others.`,
      );
    }
  }
  return saved;
}
