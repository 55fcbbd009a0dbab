import { parseAllDocuments, visit, type Document } from 'yaml';

/**
 * The parser takes `.` and `e2` for NaN, and the commit `12e4567` for infinity. Kubernetes takes them for text, and
 * `0o400` for a number.
 */
function correctNumbers(document: Document): void {
  visit(document, {
    Scalar(_, scalar) {
      if (typeof scalar.value === 'number' && !Number.isFinite(scalar.value)) {
        scalar.value = scalar.source;
      } else if (
        scalar.type === 'PLAIN' &&
        !scalar.tag &&
        /^0o[0-7]+$/.test(`${scalar.source}`)
      ) {
        scalar.value = Number(scalar.source);
      }
    },
  });
}

/**
 * Reads manifests as kubectl does: as YAML 1.1, in which 0644 is octal, but with a date as text. The messages of a
 * document's `errors` quote the text, which may be a Secret's.
 */
export function parseKubernetesYaml(text: string): Document[] {
  // Files that were joined keep a byte order mark each.
  const documents = parseAllDocuments(text.replace(/^\uFEFF/gm, ''), {
    version: '1.1',
    logLevel: 'silent',
    customTags: tags =>
      tags.filter(
        tag =>
          !/timestamp$/.test(Object(tag).tag) && Object(tag).format !== 'TIME',
      ),
  });
  documents.forEach(correctNumbers);
  return documents;
}
