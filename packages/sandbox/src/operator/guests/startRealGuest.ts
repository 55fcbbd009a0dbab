import { join } from 'node:path';
import { startApiServer } from '../../apiServer/startApiServer';
import { runControllers } from '../../controllers/runControllers';
import type { Loop } from '../../controllers/WorkQueue';
import type { KubeObject } from '../../kube/KubeObject';
import { remember } from '../../process/remember';
import { issueAdminCertificate } from '../../tls/Authority';
import { loadIdentity } from '../../tls/loadIdentity';
import type { Guest } from './Guest';

/** Starts a kube-apiserver whose port, keys and data are kept in `dir`. */
export async function startRealGuest(
  dir: string,
  options: { crds: KubeObject[]; durable: boolean },
  loop: Loop,
): Promise<Guest> {
  const { authority } = await loadIdentity(dir);
  const adminCertificate = await remember(join(dir, 'admin.json'), () =>
    issueAdminCertificate(authority, 'system:admin'),
  );
  const { url, caData, token, admin, stop } = await startApiServer({
    ...options,
    stateDir: dir,
    mutatingAdmissionPolicy: true,
    signal: loop.signal,
  });
  runControllers(admin, loop);
  return { endpoint: { url, caData, token }, admin, adminCertificate, stop };
}
