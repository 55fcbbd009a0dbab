import ipaddr from 'ipaddr.js';
import type { z } from 'zod';
import { Refusal } from '../Refusal';
import { typed } from '../typed';
import { isCidr, isIpAddress } from './addresses';
import { parseList } from './listSchema';

function parseCidr(text: string): string {
  if (!isCidr(text)) {
    throw new Refusal(
      isIpAddress(text)
        ? `${text} needs a prefix length, as in 10.132.0.0/14.`
        : 'Expected a network in CIDR form, such as 10.132.0.0/14 or fd01::/48.',
    );
  }
  const [address, prefix] = ipaddr.parseCIDR(text);
  if (address.range() === 'ipv4Mapped') {
    throw new Refusal('Write an IPv4 network as one, as in 10.132.0.0/14.');
  }
  const family = address.kind() === 'ipv4' ? ipaddr.IPv4 : ipaddr.IPv6;
  const network = `${family.networkAddressFromCIDR(text)}/${prefix}`;
  if (network !== `${address}/${prefix}`) {
    throw new Refusal(
      `${text} is an address inside a network, not the start of one. Did you mean ${network}?`,
    );
  }
  return network;
}

/** One network, or an IPv4 and an IPv6 one for dual stack, as canonical CIDRs with a comma between them. */
export const cidrsSchema: z.ZodType<string | undefined> = typed(value => {
  const cidrs = [...new Set(parseList(value).map(parseCidr))];
  if (new Set(cidrs.map(cidr => cidr.includes(':'))).size < cidrs.length) {
    throw new Refusal(
      'Give one network, or for dual stack one IPv4 and one IPv6 network.',
    );
  }
  return cidrs.join(',') || undefined;
});
