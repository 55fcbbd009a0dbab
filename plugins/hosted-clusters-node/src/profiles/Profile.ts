import type { JsonObject } from '@backstage/types';
import type {
  Arch,
  ClusterSettings,
} from 'backstage-plugin-hosted-clusters-common';
import type { GuestSettings } from '../bootstrap';
import type { Release } from './Release';

/**
 * What a profile says about the hub's side of its clusters. docs/configuration.md describes each key. Durations are in milliseconds.
 *
 * @public
 */
export interface ProfileTerms {
  name: string;
  title?: string;
  description?: string;
  hubs: string[];
  namespace: string;
  /** The platform's type, such as `KubeVirt`. */
  platform: string;
  /** As the platform's own schema parsed them. */
  platformSettings: unknown;
  /** The prepared sets, each with the keys that the platform's own schema parsed. */
  infrastructure: { name: string }[];
  /** Empty when the hub's ClusterImageSets are offered. */
  versions: Release[];
  clusterImageSets?: { matchLabels: Record<string, string> };
  pullSecret?: { name: string; namespace?: string };
  availability: 'HighlyAvailable' | 'SingleReplica';
  labels: Record<string, string>;
  drainTimeout: number;
  completeNoProxy: boolean;
  disconnected?: {
    mirrors: { source: string; mirrors: string[] }[];
    trustBundle?: string;
    catalogPlacement: 'management' | 'guest';
  };
  patch: { hostedCluster?: JsonObject; nodePool?: JsonObject };
  allowedOwners?: string[];
  allowedFields: string[];
  defaults: ClusterSettings & { arch: Arch; workers: number };
  limits: {
    workers?: number;
    cores?: number;
    memory?: string;
    lifetime?: number;
  };
}

/** What an administrator offers. */
export type Profile = ProfileTerms & GuestSettings;
