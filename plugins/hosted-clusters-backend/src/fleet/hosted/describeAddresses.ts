import type { Cluster } from 'backstage-plugin-hosted-clusters-common';
import { maskUrlCredentials } from 'backstage-plugin-hosted-clusters-common/internal';
import type { HostedCluster } from 'backstage-plugin-hosted-clusters-node/internal';
import { apiUrlOf } from '../guest/guestConnection';

/** HyperShift reports no console URL, so it is derived as the ingress operator derives it. */
function ingressDomainOf({
  metadata,
  spec,
}: HostedCluster): string | undefined {
  const { baseDomain, baseDomainPrefix = metadata.name } = spec?.dns ?? {};
  const domain =
    spec?.configuration?.ingress?.domain ||
    (baseDomain &&
      ['apps', baseDomainPrefix, baseDomain].filter(Boolean).join('.'));
  // It becomes a link, and anyone with rights on the hub can write it.
  return domain && /^[\w.-]+$/.test(domain) ? domain : undefined;
}

export function describeAddresses(
  hostedCluster: HostedCluster,
): Pick<Cluster, 'apiUrl' | 'consoleUrl' | 'appsDomain' | 'proxy'> {
  const { configuration, capabilities } = hostedCluster.spec ?? {};
  const { httpProxy, httpsProxy, noProxy } = configuration?.proxy ?? {};
  const domain = ingressDomainOf(hostedCluster);
  const hasConsole = domain && !capabilities?.disabled?.includes('Console');
  return {
    apiUrl: apiUrlOf(hostedCluster),
    consoleUrl: hasConsole
      ? `https://console-openshift-console.${domain}`
      : undefined,
    appsDomain: configuration?.ingress?.appsDomain || domain,
    proxy:
      httpProxy || httpsProxy
        ? {
            httpProxy: httpProxy && maskUrlCredentials(httpProxy),
            httpsProxy: httpsProxy && maskUrlCredentials(httpsProxy),
            noProxy,
          }
        : undefined,
  };
}
