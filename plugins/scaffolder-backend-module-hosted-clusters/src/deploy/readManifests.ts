import { readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { InputError } from '@backstage/errors';
import type { JsonObject } from '@backstage/types';
import { APPLY_LIMITS } from 'backstage-plugin-hosted-clusters-common/internal';
import { listManifestFiles } from './listManifestFiles';
import { parseManifests, toObjects } from './parseManifests';

const GIVEN = 'The input manifests';

/** Objects, by the file or input that they came from. */
type Sources = Map<string, JsonObject[]>;

function decode(bytes: Buffer, file: string): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw new InputError(
      `${file} is not saved as UTF-8. Save it so. Windows PowerShell's > writes UTF-16.`,
    );
  }
}

async function readFiles(workspace: string, path: string): Promise<Sources> {
  const sources: Sources = new Map();
  let bytes = 0;
  for (const file of await listManifestFiles(workspace, path)) {
    bytes += (await stat(join(workspace, file))).size;
    if (bytes > APPLY_LIMITS.bytes) {
      throw new InputError(
        'path: The manifests are larger than 1 MB together. Deploy them in several steps.',
      );
    }
    const text = decode(await readFile(join(workspace, file)), file);
    sources.set(file, parseManifests(text, file));
  }
  return sources;
}

/** The backend refuses differing copies too, but cannot name their files, nor do so before there is a cluster. */
function eachOnce(sources: Sources, namespace?: string): JsonObject[] {
  const seen = new Map<string, { object: JsonObject; where: string }>();
  for (const [where, objects] of sources) {
    for (const object of objects) {
      const { apiVersion, kind, metadata } = Object(object);
      const group = apiVersion.replace(/[^/]*$/, '');
      const key = [
        group,
        kind,
        metadata.namespace || namespace,
        metadata.name,
      ].join();
      const first = seen.get(key) ?? { object, where };
      if (!isDeepStrictEqual(first.object, object)) {
        throw new InputError(
          `${kind} ${metadata.name} is given twice, and differently: in ${first.where} and in ${where}. Keep one.`,
        );
      }
      seen.set(key, first);
    }
  }
  return [...seen.values()].map(({ object }) => object);
}

/** The objects in the workspace at `path`, and then those that were given as they are or as YAML. */
export async function readManifests(
  workspace: string,
  input: { path?: string; manifests?: unknown; namespace?: string },
): Promise<JsonObject[]> {
  const { path, manifests = null, namespace } = input;
  const sources: Sources = path ? await readFiles(workspace, path) : new Map();
  sources.set(
    GIVEN,
    typeof manifests === 'string'
      ? parseManifests(manifests, GIVEN)
      : toObjects(manifests, GIVEN),
  );
  const objects = eachOnce(sources, namespace);
  if (objects.length === 0) {
    throw new InputError(
      path
        ? `path: There is no Kubernetes object in ${path}. If it was fetched, check that the address names a folder that exists.`
        : 'Give path, a file or a folder of the workspace, or manifests.',
    );
  }
  if (objects.length > APPLY_LIMITS.objects) {
    throw new InputError(
      `There are ${objects.length} objects, and the limit is ${APPLY_LIMITS.objects}. Deploy them in several steps.`,
    );
  }
  return objects;
}
