import { kinds } from '../../kube/kinds';
import type { KubeObject } from '../../kube/KubeObject';
import type { LightServer } from '../../light/startLightServer';
import type { Guest } from './Guest';

/** They exist to be bound to. A light guest lets every token do everything. */
const ROLES = ['cluster-admin', 'admin', 'edit', 'view'].map(name => ({
  ...kinds.clusterRole,
  metadata: { name },
}));

export async function startLightGuest(
  light: LightServer,
  name: string,
  crds: KubeObject[],
): Promise<Guest> {
  const adminCertificate = await light.issueCertificate(name);
  const { url, caData, token, admin } = light.addCluster(name, {
    crds,
    objects: ROLES,
  });
  return {
    endpoint: { url, caData, token },
    admin,
    adminCertificate,
    stop: async () => light.removeCluster(name),
  };
}
