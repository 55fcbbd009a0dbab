/** What proves who we are to a cluster, and who it is to us. Certificates and keys are PEM. */
export interface Credentials {
  headers?: Record<string, string>;
  ca?: string;
  cert?: string;
  key?: string;
  /** The name to expect in the server's certificate, where it is not the URL's. */
  servername?: string;
}

/** Credentials that can change while we run. */
export interface CredentialSource {
  /** `refused` is true when the cluster did not accept the last ones. */
  read(refused: boolean): Promise<Credentials>;
  /** After how many milliseconds to read again unasked. */
  maxAge: number;
}

/** How we reach a cluster's network. A hub's guests are reached in the same way as the hub. */
export interface NetworkOptions {
  skipTLSVerify?: boolean;
  proxyUrl?: string;
  /** PEM that is trusted in addition, for the cluster and for the proxy. */
  extraCa?: string;
  /** How long one call may take, in milliseconds. */
  deadline?: number;
}

/** Where a cluster's API is, and how to sign in to it. */
export interface KubeConnection extends NetworkOptions {
  url: string;
  /** What messages call it, such as `hub prod`. */
  label?: string;
  token?: string;
  tokenFile?: string;
  /** Base64 of PEM, as in a kubeconfig. */
  caData?: string;
  caFile?: string;
  /** What it gives takes the place of the token and the CA above. */
  credentials?: CredentialSource;
}
