/**
 * The caller, as the backend sees them.
 *
 * @public
 */
export interface Identity {
  /** A user's entity ref, or a service's subject. */
  subject: string;
  /** The groups that they may act for. */
  groups: string[];
  administrator: boolean;
}

/** @public */
export interface IssuedKubeconfig {
  kubeconfig: string;
  expiresAt: string;
}

/** @public */
export interface WorkloadToken {
  url: string;
  /** Base64 PEM. */
  caData?: string;
  token: string;
  expiresAt: string;
}
