import type { HostedCluster } from '../../objects';

export interface ProxyUrl {
  field: string;
  /** Without brackets. */
  host: string;
  usesTls: boolean;
  hasCredentials: boolean;
}

/** What checks may know of a cluster's proxy URLs, which leaves their credentials out. */
export function proxyUrls({ spec }: HostedCluster): ProxyUrl[] {
  return (['httpProxy', 'httpsProxy'] as const).flatMap(key => {
    const url = spec?.configuration?.proxy?.[key];
    return url
      ? {
          field: `proxy.${key}`,
          host: url.replace(/^.*(\/\/|@)\[?|\]?(:\d+)?$/g, ''),
          usesTls: url.startsWith('https:'),
          hasCredentials: url.includes('@'),
        }
      : [];
  });
}
