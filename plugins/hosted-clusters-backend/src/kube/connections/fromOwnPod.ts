import type { KubeConnection } from '../KubeConnection';
import { emptyKubeconfig } from './emptyKubeconfig';

/** The cluster that the backend runs in, as its pod's ServiceAccount. */
export function fromOwnPod(): KubeConnection {
  if (!process.env.KUBERNETES_SERVICE_HOST) {
    throw new Error(
      'the backend does not run in a pod (KUBERNETES_SERVICE_HOST is not set)',
    );
  }
  const kubeconfig = emptyKubeconfig();
  kubeconfig.loadFromCluster();
  const cluster = kubeconfig.getCurrentCluster();
  return {
    url: cluster?.server ?? '',
    caFile: cluster?.caFile,
    tokenFile: kubeconfig.getCurrentUser()?.authProvider.config.tokenFile,
  };
}
