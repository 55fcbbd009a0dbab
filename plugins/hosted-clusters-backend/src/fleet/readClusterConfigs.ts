import type { Config } from '@backstage/config';
import {
  booleanSchema,
  ownerSchema,
} from 'backstage-plugin-hosted-clusters-common/internal';
import { z } from 'zod';
import { parseConfig } from '../config/parseConfig';
import {
  connectionShape,
  readConnection,
} from '../kube/connections/readConnection';
import type { KubeConnection } from '../kube/KubeConnection';

export interface AttachedConfig {
  name: string;
  owner?: string;
  connection: KubeConnection;
}

export interface HubConfig extends AttachedConfig {
  operatorNamespace: string;
  maxClusters?: number;
  viewOnly: boolean;
}

export interface ClusterConfigs {
  hubs: HubConfig[];
  attached: AttachedConfig[];
}

const label = z
  .string()
  .regex(
    /^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?$/,
    'use at most 63 lower-case letters, digits and inner dashes',
  );

const attachedSchema = z.strictObject({
  name: label,
  owner: ownerSchema.optional(),
  ...connectionShape,
});

const hubSchema = attachedSchema.extend({
  operatorNamespace: label.default('hypershift'),
  maxClusters: z
    .union([z.number(), z.string().regex(/^\d+$/).transform(Number)], {
      error: 'it must be a whole number',
    })
    .pipe(z.int().min(0))
    .optional(),
  viewOnly: booleanSchema.default(false),
});

/** Reads `hostedClusters.hubs` and `.attached`. Bad config throws with its key's path; no cluster is called. */
export function readClusterConfigs(config: Config): ClusterConfigs {
  const names = new Set<string>();

  function readList<T extends z.output<typeof attachedSchema>>(
    key: string,
    schema: z.ZodType<T>,
  ): [T, AttachedConfig][] {
    const path = `hostedClusters.${key}`;
    const list = config.getOptional(path) ?? [];
    return parseConfig(z.array(schema), list, path).map((settings, index) => {
      const { name, owner } = settings;
      if (names.has(name)) {
        throw new Error(
          `Invalid config at '${path}[${index}].name': another hub or attached cluster is named '${name}'`,
        );
      }
      names.add(name);
      const connection = readConnection(settings, `${path}[${index}]`, config);
      return [settings, { name, owner, connection }];
    });
  }

  return {
    hubs: readList('hubs', hubSchema).map(
      ([{ operatorNamespace, maxClusters, viewOnly }, cluster]) => ({
        ...cluster,
        operatorNamespace,
        maxClusters,
        viewOnly,
      }),
    ),
    attached: readList('attached', attachedSchema).map(
      ([, cluster]) => cluster,
    ),
  };
}
