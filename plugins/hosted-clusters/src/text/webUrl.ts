/** The address, if it is safe to link to. Clusters report their own addresses, so these may be anything. */
export function webUrl(address: string | undefined): string | undefined {
  return address && /^https?:\/\/[^\s/]\S*$/i.test(address)
    ? address
    : undefined;
}
