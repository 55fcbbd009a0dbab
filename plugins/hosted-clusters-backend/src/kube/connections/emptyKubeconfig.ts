import type { KubeConfig } from '@kubernetes/client-node';

/** Loads the client library on first use: it takes most of a second, and most backends never need it. */
export function emptyKubeconfig(): KubeConfig {
  const library: typeof import('@kubernetes/client-node') = require('@kubernetes/client-node');
  return new library.KubeConfig();
}
