import ipaddr from 'ipaddr.js';

const LABEL = /^[a-z0-9_]([a-z0-9_-]{0,61}[a-z0-9_])?$/;

/** Only the forms that Go reads: no octal, no short forms and no zone. */
export function isIpAddress(text: string): boolean {
  return text.includes(':')
    ? /^[\da-f:.]{2,45}$/i.test(text) && ipaddr.IPv6.isValid(text)
    : text.length <= 15 && ipaddr.IPv4.isValidFourPartDecimal(text);
}

export function isCidr(text: string): boolean {
  const [address, prefix = '', ...rest] = text.split('/');
  return (
    rest.length === 0 &&
    isIpAddress(address) &&
    /^(0|[1-9]\d{0,2})$/.test(prefix) &&
    Number(prefix) <= (address.includes(':') ? 128 : 32)
  );
}

/** A lower-case DNS name. One that ends in a number is a mistyped address. */
export function isHostName(text: string): boolean {
  return (
    text.length <= 253 &&
    text.split('.').every(label => LABEL.test(label)) &&
    !/(^|\.)[\d-]+$/.test(text)
  );
}

export function isPort(text: string): boolean {
  return /^[1-9]\d{0,4}$/.test(text) && Number(text) <= 65_535;
}

/** Splits `host`, `host:port` or `[v6]:port`. An IPv6 host keeps its brackets. */
export function splitHostPort(text: string): { host: string; port?: string } {
  const colon = text.lastIndexOf(':');
  return colon > text.lastIndexOf(']')
    ? { host: text.slice(0, colon), port: text.slice(colon + 1) }
    : { host: text };
}

/** A host as it stands in a URL. */
export function isHost(host: string): boolean {
  if (host.startsWith('[') && host.endsWith(']')) {
    return host.includes(':') && isIpAddress(host.slice(1, -1));
  }
  return !host.includes(':') && (isIpAddress(host) || isHostName(host));
}
