import { InputError } from '@backstage/errors';
import type { ClusterRequestInput } from 'backstage-plugin-hosted-clusters-common';

export interface RequestSecrets {
  pullSecret?: ClusterRequestInput['pullSecret'];
  proxyUsername?: string;
  proxyPassword?: string;
}

const PROXY_URLS = ['httpProxy', 'httpsProxy'] as const;

/** Puts the task's secrets where the backend expects them: the credentials go into each proxy URL. */
export function addSecrets(
  request: ClusterRequestInput,
  secrets: RequestSecrets,
): ClusterRequestInput {
  const { pullSecret, proxyUsername, proxyPassword } = secrets;
  const result = { ...request, ...(pullSecret && { pullSecret }) };
  for (const field of PROXY_URLS) {
    const url = request.proxy?.[field];
    if (
      !(proxyUsername || proxyPassword) ||
      typeof url !== 'string' ||
      !url.trim()
    ) {
      continue;
    }
    if (!proxyUsername) {
      throw new InputError('proxy: a password was given without a user name.');
    }
    if (url.includes('@')) {
      throw new InputError(
        `proxy.${field}: credentials were given both in the URL and as secrets; take them out of the URL.`,
      );
    }
    const credentials = [proxyUsername, proxyPassword || []]
      .flat()
      .map(encodeURIComponent)
      .join(':');
    result.proxy = {
      ...result.proxy,
      [field]: url
        .trim()
        .replace(
          /^([a-z][a-z0-9]*:\/\/)?/i,
          scheme => `${scheme}${credentials}@`,
        ),
    };
  }
  return result;
}
