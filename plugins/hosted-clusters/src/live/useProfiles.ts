import type { ProfileSummary } from 'backstage-plugin-hosted-clusters-common';
import { useAnswer, type Answer } from './useAnswer';
import type { Read } from './useLive';

const read: Read<ProfileSummary[]> = async (api, options) =>
  (await api.listProfiles(options)).items;

export function useProfiles(): Answer<ProfileSummary[]> {
  return useAnswer(read);
}
