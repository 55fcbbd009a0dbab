import { readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { InputError } from '@backstage/errors';
import type { JsonObject } from '@backstage/types';
import { parseKubernetesYaml } from 'backstage-plugin-hosted-clusters-common/internal';
import { listManifestFiles } from './listManifestFiles';

/** The backend's limit on a request. */
const MAX_BYTES = 2 ** 20;

function toObjects(document: unknown, where: string): JsonObject[] {
  const { apiVersion, kind, metadata, items } = Object(document);
  // A repository's catalog-info.yaml often lies beside its manifests.
  if (document === null || /^(\w+\.)?backstage\.io\//.test(apiVersion)) {
    return [];
  }
  const list = Array.isArray(document) ? document : /List$/.test(kind) && items;
  if (Array.isArray(list)) {
    return list.flatMap(item => toObjects(item, where));
  }
  if (/(^|\/)kustomization\.ya?ml$/i.test(where)) {
    throw new InputError(
      `${where} needs Kustomize, which this action does not run. Build it in an earlier step.`,
    );
  }
  if ([apiVersion, kind, metadata?.name].some(one => typeof one !== 'string')) {
    throw new InputError(
      `${where} holds something that is no Kubernetes object. Each needs apiVersion, kind and metadata.name.`,
    );
  }
  return [document as JsonObject];
}

/** The parser's own messages quote the text, which may be a Secret's, so only the place is given. */
function parseManifests(text: string, where: string): JsonObject[] {
  return parseKubernetesYaml(text).flatMap(document => {
    const [error] = document.errors;
    if (error) {
      const line = error.linePos?.[0].line;
      // kubectl lets these two pass.
      const advice = ['BAD_INDENT', 'MISSING_CHAR'].includes(error.code)
        ? ' If a list in brackets or a quoted text goes on over several lines, indent them further than its key.'
        : '';
      throw new InputError(
        `${where} is not valid YAML at line ${line} (${error.code}).${advice}`,
      );
    }
    let value: unknown;
    try {
      value = document.toJS();
    } catch {
      throw new InputError(
        `${where} has a YAML alias with no anchor, or too many aliases. Quote a value that begins with *.`,
      );
    }
    return toObjects(value, where);
  });
}

/** The objects in the workspace at `path`, and then those that were given as they are or as YAML. */
export async function readManifests(
  workspace: string,
  { path, manifests }: { path?: string; manifests?: unknown },
): Promise<JsonObject[]> {
  const objects: JsonObject[] = [];
  let bytes = 0;
  for (const file of path ? await listManifestFiles(workspace, path) : []) {
    bytes += (await stat(join(workspace, file))).size;
    if (bytes > MAX_BYTES) {
      throw new InputError(
        'path: The manifests are larger than 1 MB together. Deploy them in several steps.',
      );
    }
    const text = await readFile(join(workspace, file), 'utf8');
    objects.push(...parseManifests(text, file));
  }
  objects.push(
    ...(typeof manifests === 'string'
      ? parseManifests(manifests, 'The input manifests')
      : toObjects(manifests ?? null, 'The input manifests')),
  );
  if (objects.length === 0) {
    throw new InputError(
      path
        ? `path: There is no Kubernetes object in ${path}.`
        : 'Give path, a file or a folder of the workspace, or manifests.',
    );
  }
  return objects;
}
