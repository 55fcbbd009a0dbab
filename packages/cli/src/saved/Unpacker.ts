import { BrokenFile } from 'backstage-plugin-hosted-clusters-node/internal';
import { Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { extract } from 'tar-stream';
import { CliError } from '../CliError';
import { isMereWrapper, isWorthOpening } from './dumpLayout';
import { inMib, LIMITS } from './limits';
import { peek } from './peek';
import type { SavedFile } from './SavedFile';

/** How zip, xz, bzip2 and zstd start. */
const OTHER_ARCHIVES = ['PK\x03\x04', '\xfd7zXZ', 'BZh9', '\x28\xb5\x2f\xfd'];

const ours = (error: unknown): Error =>
  error instanceof CliError || error instanceof BrokenFile
    ? error
    : new BrokenFile('the archive is damaged or cut short');

async function* guarded<T>(source: AsyncIterable<T>): AsyncGenerator<T> {
  try {
    yield* source;
  } catch (error) {
    throw ours(error);
  }
}

function feed(
  bytes: AsyncIterable<Buffer>,
  sink: { destroy(error: Error): unknown },
): void {
  Readable.from(bytes, { objectMode: false })
    .on('error', error => sink.destroy(error))
    .pipe(sink as unknown as NodeJS.WritableStream);
}

function placeOf(name: string, archive: SavedFile): string[] {
  const place = name.split(/[\\/]/);
  if (/^([\\/]|[a-z]:[\\/])/i.test(name) || place.includes('..')) {
    throw new CliError(
      `${archive.path}: refused, because its entry ${name} has a path that leads outside the archive.`,
    );
  }
  return place.filter(part => part !== '' && part !== '.');
}

/** Opens gzip and tar as streams. Nothing is written to disk. */
export class Unpacker {
  readonly #read: (file: SavedFile) => Promise<void>;
  readonly #broken: (file: SavedFile, fault: BrokenFile) => void;
  #unpackedBytes = 0;

  constructor(visitor: {
    read(file: SavedFile): Promise<void>;
    broken(file: SavedFile, fault: BrokenFile): void;
  }) {
    this.#read = visitor.read;
    this.#broken = visitor.broken;
  }

  /** Hands the visitor the file itself, or else each file in it. */
  async visit(file: SavedFile, layers = 0): Promise<void> {
    try {
      const { start, all } = await peek(file.bytes, 512);
      const magic = Buffer.concat(start).toString('latin1', 0, 512);
      if (layers > LIMITS.layers) {
        throw new BrokenFile('archives are nested too deeply');
      } else if (magic.startsWith('\x1f\x8b')) {
        const gunzip = createGunzip({ chunkSize: 64 * 1024 });
        feed(all, gunzip);
        await this.visit({ ...file, bytes: guarded(gunzip) }, layers + 1);
      } else if (/^ustar(\0| {2}\0)/.test(magic.slice(257))) {
        await this.#visitEntries({ ...file, bytes: all }, layers + 1);
      } else if (OTHER_ARCHIVES.some(sign => magic.startsWith(sign))) {
        throw new BrokenFile('only tar and gzip are opened; unpack it first');
      } else {
        await this.#read({ ...file, bytes: all });
      }
    } catch (error) {
      if (!(error instanceof BrokenFile)) {
        throw error;
      }
      this.#broken(file, error);
    }
  }

  async #visitEntries(archive: SavedFile, layers: number): Promise<void> {
    const entries = extract();
    feed(archive.bytes, entries);
    /** The folder that was packed, which is read as if it had been given itself. */
    let top: string | false | undefined;
    for await (const entry of guarded(entries)) {
      const { name, type, size = 0 } = entry.header;
      const inside = placeOf(name, archive);
      this.#unpackedBytes += size + 512;
      if (this.#unpackedBytes > LIMITS.unpackedBytes) {
        throw new CliError(
          `${archive.path}: refused, because it unpacks to more than the limit of ${inMib(LIMITS.unpackedBytes)}.`,
        );
      }
      top ??=
        type === 'directory' &&
        inside.length === 1 &&
        isMereWrapper(inside[0]) &&
        inside[0];
      const place = [
        ...archive.place,
        ...inside.slice(inside[0] === top ? 1 : 0),
      ];
      const bytes = guarded(entry as AsyncIterable<Buffer>);
      if (type === 'file' && isWorthOpening(place)) {
        const path = [archive.path, ...inside].join('/');
        await this.visit({ path, place, bytes, size }, layers);
      }
      // The next entry starts only after this one's last byte.
      while (!(await bytes.next()).done);
    }
  }
}
