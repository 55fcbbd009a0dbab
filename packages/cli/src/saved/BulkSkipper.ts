import { SUPPORTED_VERSIONS } from 'backstage-plugin-hosted-clusters-node/internal';

// Much of a dump's text is under these keys, and `trimObject` keeps only the hub's supported versions from it.
const BULK =
  /^( *)(?:managedFields|data|binaryData|openAPIV3Schema|env|args|command|volumeMounts|securityContext|(?:liveness|readiness|startup)Probe):$/;

/** A short file is parsed whole, so that a fault anywhere in it is named. */
const PARSED_WHOLE = 64 * 1024;

/** Blanks the lines of a YAML file that are not worth parsing, which is what takes the time. */
export class BulkSkipper {
  #length = 0;
  #within?: { deeper: string; item: string; kept?: string };

  filter(line: string): string {
    this.#length += line.length;
    if (this.#within) {
      const { deeper, item, kept } = this.#within;
      if (line === '' || line.startsWith(deeper) || line.startsWith(item)) {
        // A value that goes on in the next line would be cut short.
        return kept && line.startsWith(kept) && line.endsWith("}'") ? line : '';
      }
      this.#within = undefined;
    }
    const key =
      this.#length > PARSED_WHOLE && line.endsWith(':') && BULK.exec(line);
    if (key) {
      this.#within = {
        deeper: `${key[1]} `,
        item: `${key[1]}- `,
        kept:
          line.trim() === 'data:'
            ? `${key[1]}  ${SUPPORTED_VERSIONS}: '`
            : undefined,
      };
    }
    return line;
  }
}
