import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { parseAllDocuments } from 'yaml';
import type { KubeClient } from '../kube/KubeClient';
import type { KubeObject } from '../kube/KubeObject';

// eslint-disable-next-line no-restricted-syntax -- this package always runs from its source
const DEPLOY_DIR = join(__dirname, '../../../../deploy');

/** Applies a file of `deploy/`, as `kubectl apply --namespace` would. */
export async function applyDeployFile(
  admin: KubeClient,
  file: string,
  namespace?: string,
): Promise<void> {
  const source = await readFile(join(DEPLOY_DIR, file), 'utf8');
  for (const document of parseAllDocuments(source)) {
    const object = document.toJS() as KubeObject;
    await admin.apply({
      ...object,
      metadata: { namespace, ...object.metadata },
    });
  }
}
