const MIB = 1024 ** 2;

/** What one run reads at most. docs/cli.md states these. */
export const LIMITS = {
  /** One object, or one line. */
  objectBytes: 32 * MIB,
  /** The lines of one YAML object. */
  objectLines: 1_000_000,
  /** One file's documents that hold no object. */
  idleDocuments: 100_000,
  /** One YAML, JSON or text file, unpacked. */
  fileBytes: 2048 * MIB,
  /** All that the archives under one path hold, unpacked. */
  unpackedBytes: 16_384 * MIB,
  /** The objects that are kept, as JSON. */
  keptBytes: 256 * MIB,
  /** Layers of gzip and tar around a file. */
  layers: 6,
  /** Events and untroubled pods that are kept for each cluster, whatever their sort. */
  routineObjects: 20_000,
  /** After that: for each namespace's pods, and for each reason of its events. */
  routinePerSort: 200,
};

export const inMib = (bytes: number): string => `${bytes / MIB} MiB`;
