import type { NodePool, WorkerSize } from '../../objects';
import type { Profile } from '../../profiles/Profile';
import { instanceTypesSchema } from './chooseInstanceType';

/** A cloud pool's instance type, and its size if the profile lists that type. */
export function instanceSizeOf(
  { spec }: NodePool,
  { platformSettings }: Profile,
): { name?: string; size?: WorkerSize } {
  const { aws, azure } = Object(spec?.platform);
  const name: string | undefined = aws?.instanceType ?? azure?.vmSize;
  if (!name) {
    return {};
  }
  const type = instanceTypesSchema
    .safeParse(Object(platformSettings).instanceTypes)
    .data?.find(each => each.name === name);
  return { name, size: type && { cores: type.cores, memory: type.memory } };
}
