import { peek } from './peek';
import type { SavedFile } from './SavedFile';

const GO_TIME =
  /^(\d{4}-\d\d-\d\d) (\d\d:\d\d:\d\d)(?:\.\d+)? ([+-]\d\d)(\d\d)/gm;

/** `oc adm inspect` and `must-gather` write when they started and ended into a file called `timestamp`. */
export async function readDumpTime(file: SavedFile): Promise<Date | undefined> {
  const { start } = await peek(file.bytes, 4096);
  return [...Buffer.concat(start).toString().matchAll(GO_TIME)]
    .map(
      ([, day, time, hours, minutes]) =>
        new Date(`${day}T${time}${hours}:${minutes}`),
    )
    .findLast(time => !Number.isNaN(time.getTime()));
}
