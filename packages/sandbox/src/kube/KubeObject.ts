/** Names one object. Any whole object is also a reference to itself. */
export interface ObjectRef {
  apiVersion: string;
  kind: string;
  metadata: { name: string; namespace?: string };
}

/** Names a kind. */
export type KindRef = Pick<ObjectRef, 'apiVersion' | 'kind'>;

export interface OwnerReference extends KindRef {
  name: string;
  uid: string;
  blockOwnerDeletion?: boolean;
}

export interface Metadata {
  name: string;
  namespace?: string;
  uid?: string;
  resourceVersion?: string;
  generation?: number;
  creationTimestamp?: string;
  deletionTimestamp?: string;
  labels?: Record<string, string>;
  annotations?: Record<string, string>;
  finalizers?: string[];
  ownerReferences?: OwnerReference[];
}

/** Any Kubernetes object. */
export interface KubeObject<
  TSpec = unknown,
  TStatus = unknown,
> extends KindRef {
  metadata: Metadata;
  spec?: TSpec;
  status?: TStatus;
  [field: string]: unknown;
}

export interface Condition {
  type: string;
  status: string;
  reason?: string;
  message?: string;
  lastTransitionTime?: string;
  observedGeneration?: number;
}
