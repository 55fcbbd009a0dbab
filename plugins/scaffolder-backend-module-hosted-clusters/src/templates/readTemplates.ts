import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { resolvePackagePath } from '@backstage/backend-plugin-api';
import {
  ANNOTATION_LOCATION,
  ANNOTATION_ORIGIN_LOCATION,
  type Entity,
} from '@backstage/catalog-model';
import { parse } from 'yaml';

export const TEMPLATES_LOCATION = 'hosted-clusters:templates';

/** The templates that ship in this package, as entities. */
export async function readTemplates(): Promise<Entity[]> {
  const folder = resolvePackagePath(
    'backstage-plugin-scaffolder-backend-module-hosted-clusters',
    'templates',
  );
  const files = (await readdir(folder)).filter(file => file.endsWith('.yaml'));
  return Promise.all(
    files.map(async file => {
      const entity: Entity = parse(await readFile(join(folder, file), 'utf8'));
      entity.metadata.annotations = {
        ...entity.metadata.annotations,
        [ANNOTATION_LOCATION]: TEMPLATES_LOCATION,
        [ANNOTATION_ORIGIN_LOCATION]: TEMPLATES_LOCATION,
      };
      return entity;
    }),
  );
}
