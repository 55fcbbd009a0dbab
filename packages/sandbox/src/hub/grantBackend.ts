import type { KubeClient } from '../kube/KubeClient';
import { applyDeployFile } from './applyDeployFile';
import { CLUSTERS_NAMESPACE } from './hubObjects';

export type Access = 'view' | 'manage';

const YEAR_SECONDS = 365 * 24 * 60 * 60;

/** Applies `deploy/` in the given size, and returns a token of its ServiceAccount. */
export async function grantBackend(
  admin: KubeClient,
  access: Access,
): Promise<string> {
  await applyDeployFile(admin, 'view.yaml');
  if (access === 'manage') {
    await applyDeployFile(admin, 'manage.yaml');
    await applyDeployFile(admin, 'manage-namespace.yaml', CLUSTERS_NAMESPACE);
    await applyDeployFile(admin, 'manage-agents.yaml', 'agents');
  }
  const { status } = await admin.request<{ status: { token: string } }>(
    'POST',
    '/api/v1/namespaces/hosted-clusters/serviceaccounts/backstage/token',
    { body: { spec: { expirationSeconds: YEAR_SECONDS } } },
  );
  return status.token;
}
