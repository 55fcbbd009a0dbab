import type { KubeObject } from 'backstage-plugin-hosted-clusters-node/internal';
import { otherWriters } from '../cluster/guest/provenance';
import type { KubeClient } from '../kube/KubeClient';
import { isKubeError } from '../kube/KubeError';

/** Deleting one of these deletes what users have put in it. */
const CONTAINERS =
  /^(Namespace|Project|CustomResourceDefinition|PersistentVolume(Claim)?|VolumeSnapshot(Content)?|ObjectBucketClaim|ImageStream)$/;

/** The groups whose kinds own no volumes, StatefulSets aside. Others under `openshift.io` are of storage and logging. */
const PLATFORM_GROUPS = [
  /^[^.]*$|\.k8s\.io\/|^operators\.coreos\.com\//,
  /^(apps|authorization|build|image|network|route)\.openshift\.io\//,
];

/** The server records such an apply under `stringData`, and its keys in `data` have no manager. */
export const hasOthersStringData = (live: KubeObject): boolean =>
  otherWriters(live).some(({ fieldsV1 = {} }) => 'f:stringData' in fieldsV1);

/** Whether deleting an object could take a user's data with it. */
export async function mayHoldData(
  client: KubeClient,
  live: KubeObject,
): Promise<boolean> {
  const { apiVersion, kind, metadata } = live;
  if (CONTAINERS.test(kind)) {
    return true;
  }
  if (kind === 'ConfigMap' || kind === 'Secret') {
    return (
      hasOthersStringData(live) ||
      otherWriters(live).some(
        ({ fieldsV1 = {} }) =>
          'f:data' in fieldsV1 || 'f:binaryData' in fieldsV1,
      )
    );
  }
  if (
    !metadata.namespace ||
    (PLATFORM_GROUPS.some(group => group.test(apiVersion)) &&
      kind !== 'StatefulSet')
  ) {
    return false;
  }
  // An operator's database takes its claims along, by ways that only that operator knows.
  const claims = await client
    .list(
      { apiVersion: 'v1', kind: 'PersistentVolumeClaim' },
      { namespace: metadata.namespace },
    )
    .catch(error =>
      isKubeError(error, 'not-served') ? [] : Promise.reject(error),
    );
  return claims.length > 0;
}
