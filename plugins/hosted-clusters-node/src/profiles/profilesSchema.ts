import { z } from 'zod';
import type { Platform } from '../manifests/Platform';
import { uniqueNames } from './configValues';
import { findContradictions } from './findContradictions';
import type { Profile } from './Profile';
import { profileSchema } from './profileSchema';

/** A lease is kept by profile and name, so two profiles that listed one set could both hand it out. */
function uniqueSets(profiles: Profile[], context: z.RefinementCtx): void {
  const holders = new Map<string, string>();
  profiles.forEach((profile, index) =>
    profile.infrastructure.forEach((set, position) => {
      const identity = JSON.stringify([profile.platform, set]);
      const holder = holders.get(identity);
      if (holder) {
        context.addIssue({
          code: 'custom',
          path: [index, 'infrastructure', position],
          message: `profile ${holder} lists the same set, and a set belongs to one profile`,
        });
      }
      holders.set(identity, profile.name);
    }),
  );
}

/**
 * The schema of the config key `hostedClusters.profiles`.
 *
 * @param options - the configured hubs, and every platform that a profile may name
 * @public
 */
export function profilesSchema(options: {
  hubNames: string[];
  platforms: Platform[];
}): z.ZodType<Profile[]> {
  const { hubNames, platforms } = options;
  const profile = z.looseObject({}).transform((input, context) => {
    const type = String(input.platform).trim().toLowerCase();
    const platform = platforms.find(each => each.type.toLowerCase() === type);
    if (!platform) {
      context.addIssue({
        code: 'custom',
        path: ['platform'],
        message: `expected one of ${platforms.map(each => each.type).join(', ')}`,
      });
      return z.NEVER;
    }
    const { data, error } = profileSchema(platform).safeParse(input);
    error?.issues.forEach(issue => context.addIssue({ ...issue }));
    if (!data) {
      return z.NEVER;
    }
    findContradictions(data, platform, hubNames).forEach(contradiction =>
      context.addIssue({ code: 'custom', ...contradiction }),
    );
    return data;
  });
  return z
    .array(profile)
    .pipe(
      z.custom<Profile[]>().superRefine(uniqueNames).superRefine(uniqueSets),
    );
}
