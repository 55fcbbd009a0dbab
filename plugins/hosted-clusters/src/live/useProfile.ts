import type { ProfileSummary } from 'backstage-plugin-hosted-clusters-common';
import { useProfiles } from './useProfiles';

export function useProfile(name: unknown): ProfileSummary | undefined {
  return useProfiles().value?.find(profile => profile.name === name);
}
