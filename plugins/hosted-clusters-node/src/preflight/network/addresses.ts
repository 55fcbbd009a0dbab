import ipaddr from 'ipaddr.js';

export type Family = 'IPv4' | 'IPv6';

type Range = ReturnType<typeof ipaddr.parseCIDR>;

export const familyOf = (address: string): Family =>
  address.includes(':') ? 'IPv6' : 'IPv4';

export const bitsOf = (cidr: string): number =>
  familyOf(cidr) === 'IPv4' ? 32 : 128;

export const prefixOf = (cidr: string): number => Number(cidr.split('/')[1]);

export const isAddress = (text: string): boolean =>
  ipaddr.IPv4.isValidFourPartDecimal(text) || ipaddr.IPv6.isValid(text);

function rangeOf(text: string): Range | undefined {
  const cidr = isAddress(text) ? `${text}/${bitsOf(text)}` : text;
  return ipaddr.isValidCIDR(cidr) ? ipaddr.parseCIDR(cidr) : undefined;
}

/** Whether two CIDRs or addresses have an address in common. A host name has none. */
export function overlap(one: string, other: string): boolean {
  const [a, b] = [rangeOf(one), rangeOf(other)];
  return Boolean(
    a &&
    b &&
    a[0].kind() === b[0].kind() &&
    a[0].match(b[0], Math.min(a[1], b[1])),
  );
}
