import type {
  HostedClustersApi,
  ProfileSummary,
} from 'backstage-plugin-hosted-clusters-common';
import { useAnswer, type Answer } from './useAnswer';

/** A dozen fields of a form ask at the same moment, and share one call. */
const underWay = new WeakMap<
  HostedClustersApi,
  Promise<{ items: ProfileSummary[] }>
>();

async function read(api: HostedClustersApi): Promise<ProfileSummary[]> {
  const call =
    underWay.get(api) ?? api.listProfiles().finally(() => underWay.delete(api));
  underWay.set(api, call);
  return (await call).items;
}

export function useProfiles(): Answer<ProfileSummary[]> {
  return useAnswer(read);
}
