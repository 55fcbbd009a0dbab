export {
  startApiServer,
  type ApiServer,
  type ApiServerOptions,
} from './apiServer/startApiServer';
export { guestCrds } from './crds/guestCrds';
export { hubCrds, managedClusterCrd, type CrdSource } from './crds/hubCrds';
export { installCrds } from './crds/installCrds';
export { shortCrd } from './crds/shortCrd';
export { upstreamCrds } from './crds/upstreamCrds';
export { upstreamDir } from './crds/upstreamDir';
export type { Endpoint } from './kube/Connection';
export { KubeClient } from './kube/KubeClient';
export { KubeError } from './kube/KubeError';
export type { KubeObject } from './kube/KubeObject';
export { freePort } from './process/freePort';
export { waitFor } from './process/waitFor';
