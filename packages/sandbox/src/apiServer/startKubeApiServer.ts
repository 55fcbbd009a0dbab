import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Connection } from '../kube/Connection';
import { spawnTethered, type TetheredProcess } from '../process/spawnTethered';
import { waitFor } from '../process/waitFor';
import type { Identity } from '../tls/loadIdentity';
import { ETCD_URL } from './startEtcd';

export const MUTATING_ADMISSION_POLICY_FLAGS = [
  '--feature-gates=MutatingAdmissionPolicy=true',
  '--runtime-config=admissionregistration.k8s.io/v1beta1=true',
];

const FLAGS = [
  `--etcd-servers=${ETCD_URL}`,
  '--bind-address=127.0.0.1',
  '--advertise-address=127.0.0.1',
  '--endpoint-reconciler-type=none',
  '--service-cluster-ip-range=172.30.0.0/16',
  '--tls-cert-file=serving.crt',
  '--tls-private-key-file=serving.key',
  '--client-ca-file=ca.crt',
  '--token-auth-file=tokens.csv',
  '--authorization-mode=RBAC',
  '--service-account-issuer=https://kubernetes.default.svc',
  '--service-account-key-file=serving.crt',
  '--service-account-signing-key-file=serving.key',
  '--allow-privileged=true',
  '--enable-priority-and-fairness=false',
  '--profiling=false',
  // As on OpenShift, where an owner reference needs rights of its own.
  '--enable-admission-plugins=OwnerReferencesPermissionEnforcement',
  // Each of these leaves work for a controller, and none runs here.
  '--disable-admission-plugins=ServiceAccount,StorageObjectInUseProtection,TaintNodesByCondition',
];

export async function startKubeApiServer(options: {
  dir: string;
  port: number;
  identity: Identity;
  flags: string[];
  admin: Connection;
  signal: AbortSignal;
}): Promise<TetheredProcess> {
  const { dir, port, identity, flags, admin } = options;
  const files = {
    'ca.crt': identity.authority.cert,
    'serving.crt': identity.serving.cert,
    'serving.key': identity.serving.key,
    'tokens.csv': `${identity.secret},admin,admin,system:masters\n`,
  };
  for (const [name, content] of Object.entries(files)) {
    await writeFile(join(dir, name), content, { mode: 0o600 });
  }

  const server = spawnTethered(
    'kube-apiserver',
    [...FLAGS, `--secure-port=${port}`, ...flags],
    dir,
  );
  const signal = AbortSignal.any([server.ended, options.signal]);
  try {
    await waitFor(() => admin.request('GET', '/readyz', { signal }), {
      what: 'kube-apiserver to be ready',
      timeoutMs: 180_000,
      signal,
    });
    return server;
  } catch (error) {
    const cause = signal.aborted ? signal.reason : error;
    await server.stop();
    throw cause;
  }
}
