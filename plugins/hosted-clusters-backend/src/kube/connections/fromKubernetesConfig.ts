import type { Config } from '@backstage/config';
import {
  ANNOTATION_KUBERNETES_AUTH_PROVIDER,
  ANNOTATION_KUBERNETES_AWS_ASSUME_ROLE,
  ANNOTATION_KUBERNETES_AWS_EXTERNAL_ID,
} from '@backstage/plugin-kubernetes-common';
import type { KubeConnection } from '../KubeConnection';
import { CLOUD_PROVIDERS, cloudCredentials } from './cloudCredentials';
import { fromOwnPod } from './fromOwnPod';

/** The keys that Backstage's config locator moves into a cluster's `authMetadata`. */
const METADATA_KEYS = {
  authProvider: ANNOTATION_KUBERNETES_AUTH_PROVIDER,
  serviceAccountToken: 'serviceAccountToken',
  assumeRole: ANNOTATION_KUBERNETES_AWS_ASSUME_ROLE,
  externalId: ANNOTATION_KUBERNETES_AWS_EXTERNAL_ID,
};

const CLIENT_SIDE = ['google', 'aks', 'oidc'];

function findCluster(config: Config, name: string): Config {
  const clusters = (
    config.getOptionalConfigArray('kubernetes.clusterLocatorMethods') ?? []
  )
    .filter(method => method.getString('type') === 'config')
    .flatMap(method => method.getOptionalConfigArray('clusters') ?? []);
  const names = clusters.map(cluster => cluster.getString('name'));
  if (!names.includes(name)) {
    throw new Error(
      `kubernetes.clusterLocatorMethods lists no cluster '${name}' under type 'config'. It lists: ${names.join(', ') || 'none'}`,
    );
  }
  return clusters[names.indexOf(name)];
}

function readAuthMetadata(cluster: Config): Record<string, string> {
  const metadata = Object.entries(METADATA_KEYS).flatMap(([key, as]) =>
    cluster.has(key) ? [[as, cluster.getString(key)]] : [],
  );
  return {
    ...Object.fromEntries(metadata),
    ...cluster.getOptional<Record<string, string>>('authMetadata'),
  };
}

/** A cluster of Backstage's own `kubernetes` config, if the backend can sign in to it without a user. */
export function fromKubernetesConfig(
  config: Config,
  name: string,
): KubeConnection {
  const cluster = findCluster(config, name);
  const authMetadata = readAuthMetadata(cluster);
  const provider = authMetadata[ANNOTATION_KUBERNETES_AUTH_PROVIDER];
  const address = {
    url: cluster.getString('url'),
    caData: cluster.getOptionalString('caData'),
    caFile: cluster.getOptionalString('caFile'),
    skipTLSVerify: cluster.getOptionalBoolean('skipTLSVerify'),
  };

  if (provider === 'serviceAccount') {
    const token = authMetadata.serviceAccountToken;
    // As in Backstage, no token means the backend's own cluster, whatever the URL.
    return token ? { ...address, token } : fromOwnPod();
  }
  if (CLOUD_PROVIDERS.includes(provider)) {
    const details = { ...address, name, authMetadata };
    return {
      ...address,
      credentials: cloudCredentials(provider, details, config),
    };
  }
  const why = CLIENT_SIDE.includes(provider)
    ? "needs a signed-in user's token, and the backend watches clusters with nobody signed in"
    : 'is not supported';
  throw new Error(
    `cluster '${name}' has authProvider '${provider ?? ''}', which ${why}. Use one of: serviceAccount, ${CLOUD_PROVIDERS.join(', ')}`,
  );
}
