import type { HostedCluster } from '../objects';

/**
 * A Secret or ConfigMap in a HostedCluster's namespace that its spec names.
 *
 * @public
 */
export interface Reference {
  kind: 'Secret' | 'ConfigMap';
  name: string;
  /** The key that HyperShift reads, where that is known. */
  key?: string;
}

const PROVIDER = 'configuration.oauth.identityProviders.*.*';

/** Paths under `spec`, in which `*` is every entry. */
const PLACES: [Reference['kind'], string, string?][] = [
  ['Secret', 'pullSecret', '.dockerconfigjson'],
  ['Secret', 'sshKey', 'id_rsa.pub'],
  ['Secret', 'secretEncryption.aescbc.activeKey', 'key'],
  ['Secret', 'serviceAccountSigningKey', 'key'],
  ['Secret', 'auditWebhook', 'webhook-kubeconfig'],
  ['Secret', 'platform.kubevirt.credentials.infraKubeConfigSecret'],
  [
    'Secret',
    'configuration.apiServer.servingCerts.namedCertificates.*.servingCertificate',
    'tls.crt',
  ],
  ['Secret', `${PROVIDER}.clientSecret`, 'clientSecret'],
  ['Secret', `${PROVIDER}.bindPassword`, 'bindPassword'],
  ['Secret', `${PROVIDER}.fileData`, 'htpasswd'],
  ['ConfigMap', `${PROVIDER}.ca`, 'ca.crt'],
  ['ConfigMap', 'additionalTrustBundle', 'ca-bundle.crt'],
  ['ConfigMap', 'configuration.proxy.trustedCA', 'ca-bundle.crt'],
  ['ConfigMap', 'configuration.apiServer.clientCA', 'ca-bundle.crt'],
  ['ConfigMap', 'configuration.image.additionalTrustedCA'],
];

function valuesAt(value: unknown, [step, ...rest]: string[]): unknown[] {
  if (typeof value !== 'object' || value === null) {
    return [];
  }
  return step === undefined
    ? [value]
    : Object.entries(value)
        .filter(([key]) => step === '*' || key === step)
        .flatMap(([, child]) => valuesAt(child, rest));
}

/** Secrets come first. */
export function referencesOf({ spec }: HostedCluster): Reference[] {
  return PLACES.flatMap(([kind, path, usualKey]) =>
    valuesAt(spec, path.split('.')).flatMap(value => {
      const { name, key = usualKey } = value as Partial<Reference>;
      return name ? { kind, name, key } : [];
    }),
  );
}
