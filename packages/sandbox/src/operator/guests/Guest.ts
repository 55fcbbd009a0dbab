import type { Endpoint } from '../../kube/Connection';
import type { KubeClient } from '../../kube/KubeClient';
import type { KeyPair } from '../../tls/Authority';

/** A hosted cluster's own API. */
export interface Guest {
  /** With an administrator's token. */
  endpoint: Endpoint;
  admin: KubeClient;
  adminCertificate: KeyPair;
  stop(): Promise<void>;
}
