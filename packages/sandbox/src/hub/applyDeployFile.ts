import { readFile } from 'node:fs/promises';
import { parseAllDocuments } from 'yaml';
import type { KubeClient } from '../kube/KubeClient';
import type { KubeObject } from '../kube/KubeObject';
import { repositoryPath } from '../process/repositoryPath';

/** Applies a file of `deploy/`, as `kubectl apply --namespace` would. */
export async function applyDeployFile(
  admin: KubeClient,
  file: string,
  namespace?: string,
): Promise<void> {
  const source = await readFile(repositoryPath('deploy', file), 'utf8');
  for (const document of parseAllDocuments(source)) {
    const object = document.toJS() as KubeObject;
    await admin.apply({
      ...object,
      metadata: { namespace, ...object.metadata },
    });
  }
}
