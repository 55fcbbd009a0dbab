/**
 * The extension point of the hosted-clusters plugin, and its diagnosis as a pure function.
 *
 * @packageDocumentation
 */

export * from './extensions';
export {
  diagnose,
  type DiagnosisContext,
  type DiagnosisRule,
  type Snapshot,
} from './health';
export type {
  Platform,
  PlatformInput,
  PlatformOutput,
  Reference,
} from './manifests';
export type {
  Condition,
  HostedCluster,
  KubeObject,
  Manifest,
  NodePool,
  ObjectMeta,
  OwnerReference,
  VersionStatus,
} from './objects';
export type {
  HubAgent,
  HubFacts,
  HubNode,
  PreflightCheck,
  PreflightInput,
} from './preflight';
export type { ProfileTerms, Release } from './profiles';
