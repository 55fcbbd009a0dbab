export type * from './access';
export type * from './Cluster';
export type * from './ClusterPage';
export type * from './Health';
export type * from './ProfileSummary';
export type * from './Quota';
export type * from './requests';
export type * from './TimelineEvent';
