/** No suffix here ends with another, or with one of HyperShift's, so two clusters' parts never share a name. */
export const PART_SUFFIXES = {
  pullSecret: '-pull-secret',
  sshKey: '-ssh-key',
  encryptionKey: '-etcd-encryption-key',
  proxyCa: '-proxy-ca',
  trustBundle: '-trust-bundle',
};

export const partName = (
  cluster: string,
  part: keyof typeof PART_SUFFIXES,
): string => cluster + PART_SUFFIXES[part];
