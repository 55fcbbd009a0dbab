import type { Profile } from '../profiles/Profile';

/** A request with its defaults filled in and its release chosen. */
export interface Blueprint {
  name: string;
  profile: Profile;
  settings: Profile['defaults'];
  image: string;
}
