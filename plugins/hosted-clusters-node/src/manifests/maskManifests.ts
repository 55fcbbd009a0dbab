import type { JsonObject } from '@backstage/types';
import { maskUrlCredentials } from 'backstage-plugin-hosted-clusters-common/internal';
import type { HostedCluster, KubeObject } from '../objects';
import { mergePatches } from './mergePatches';

interface ProxyUrls {
  httpProxy?: string;
  httpsProxy?: string;
}

export function maskProxy<T extends ProxyUrls>(proxy: T): T {
  const { httpProxy, httpsProxy } = proxy;
  return {
    ...proxy,
    httpProxy: httpProxy && maskUrlCredentials(httpProxy),
    httpsProxy: httpsProxy && maskUrlCredentials(httpsProxy),
  };
}

/** Copies of objects that are safe to show: Secrets lose their data, and proxy credentials are masked. */
export function maskManifests(objects: KubeObject[]): JsonObject[] {
  return objects.map(object => {
    const proxy = (object as HostedCluster).spec?.configuration?.proxy;
    return mergePatches<JsonObject>(
      {},
      object,
      object.kind === 'Secret' ? { data: null, stringData: null } : undefined,
      proxy && { spec: { configuration: { proxy: maskProxy(proxy) } } },
    );
  });
}
