import { z } from 'zod';
import { admissionPluginSchema } from '../admission/AdmissionPlugin';
import type { Manifest } from '../objects';
import { guestContentShape } from './bootstrapSchema';

const KEY = 'bootstrap.json';

const schema = z.object({
  format: z.literal(1),
  admission: z.array(admissionPluginSchema),
  ...guestContentShape,
  /** Present when the owning group signs in through an identity provider. */
  owners: z.object({ role: z.string(), groupPrefix: z.string() }).optional(),
});

/**
 * What a cluster was promised at its creation. It is kept on the hub, so that a change to the profile does not
 * reach the cluster, and in a Secret, since an administrator's manifests may hold some. It is a stored format.
 */
export type FrozenBootstrap = z.output<typeof schema>;

/** The name of the Secret, beside a HostedCluster, that holds its {@link FrozenBootstrap}. */
export function bootstrapSecretName(clusterName: string): string {
  return `${clusterName}-bootstrap`;
}

export function freezeBootstrap(
  cluster: { name: string; namespace: string },
  frozen: FrozenBootstrap,
): Manifest {
  return {
    apiVersion: 'v1',
    kind: 'Secret',
    metadata: {
      name: bootstrapSecretName(cluster.name),
      namespace: cluster.namespace,
    },
    type: 'Opaque',
    immutable: true,
    data: { [KEY]: Buffer.from(JSON.stringify(frozen)).toString('base64') },
  };
}

/** Reads a bootstrap Secret. One that is damaged, or of a later format, gives `undefined`. */
export function readFrozenBootstrap(secret: {
  data?: Record<string, string>;
}): FrozenBootstrap | undefined {
  try {
    const json = Buffer.from(secret.data?.[KEY] ?? '', 'base64').toString();
    return schema.safeParse(JSON.parse(json)).data;
  } catch {
    return undefined;
  }
}
