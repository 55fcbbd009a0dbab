import { isAddress, overlap } from '../network/addresses';

function covers(entry: string, host: string, port?: number): boolean {
  if (entry === '*' || entry.includes('/') || isAddress(entry)) {
    return entry === '*' || overlap(entry, host);
  }
  const [, name, only] = /^\[?(.*?)\]?(?::(\d+))?$/.exec(entry) ?? [];
  if (!name || (only && Number(only) !== port)) {
    return false;
  }
  if (isAddress(name) || isAddress(host)) {
    return overlap(name, host);
  }
  const domain = name.replace(/^\*\./, '.');
  return domain.startsWith('.')
    ? host.endsWith(domain)
    : `.${host}`.endsWith(`.${domain}`);
}

/**
 * Whether Go's `httpproxy` connects to a host directly. A CIDR covers only addresses, never a name that resolves into it.
 *
 * @param port - absent when it is not known, and then an entry with a port does not cover the host
 */
export function isExempt(
  noProxy: string,
  host: string,
  port?: number,
): boolean {
  return noProxy
    .split(',')
    .some(entry =>
      covers(entry.trim().toLowerCase(), host.toLowerCase(), port),
    );
}
