import type { KubeObject } from '../kube/KubeObject';

/** A known fault, shown on a cluster of its own, where nothing runs: it is one of two fixed sets of objects. */
export interface Exhibit {
  name: string;
  summary: string;
  /** Where it goes in the `hostedClusters` config. */
  configKey: 'hubs' | 'attached';
  objects(isHealed: boolean): KubeObject[];
}
