export type { CallOptions, HostedClustersApi } from './HostedClustersApi';
export {
  HostedClustersClient,
  type HostedClustersClientOptions,
} from './HostedClustersClient';
export { HostedClustersError } from './HostedClustersError';
