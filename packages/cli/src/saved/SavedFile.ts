export interface SavedFile {
  /** As shown to the user. */
  path: string;
  /** Its path below the folder or archive that was given; empty for the very file that was given. */
  place: string[];
  /** In bytes, where it is known beforehand. */
  size?: number;
  bytes: AsyncIterable<Buffer>;
}

export const isNamedAsData = ({ path }: SavedFile): boolean =>
  /\.(ya?ml|json|jsonl|ndjson)(\.gz)?$/i.test(path);
