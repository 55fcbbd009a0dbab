import {
  type Endpoint,
  hubCrds,
  hubObjects,
  type LightCluster,
  type LightServer,
  waitFor,
} from 'hosted-clusters-sandbox';
import type { BenchCluster } from './makeClusters';

/** A hub on the light server. */
export class LightHub {
  readonly server: LightCluster;
  readonly config: Endpoint & { name: string };

  constructor(
    light: LightServer,
    name: string,
    readonly clusters: BenchCluster[],
  ) {
    this.server = light.addCluster(name, {
      crds: hubCrds(),
      objects: [
        ...hubObjects(),
        ...clusters.flatMap(one => [
          one.hostedCluster,
          one.nodePool,
          one.kubeconfig,
        ]),
      ],
    });
    const { url, caData, token } = this.server;
    this.config = { name, url, caData, token };
  }

  /** Resolves to the time at which it is next asked for anything. */
  nextRequest(): Promise<number> {
    const { requests } = this.server;
    return waitFor(() => this.server.requests > requests && performance.now(), {
      intervalMs: 1,
      longestIntervalMs: 1,
    });
  }

  /** Gives a cluster an expiry that it has never had, and returns it. */
  extend(cluster: BenchCluster): string {
    const { metadata } = cluster.hostedCluster;
    const key = 'hosted-clusters/expires-at';
    const expiresAt = new Date(
      Date.parse(metadata.annotations?.[key] ?? '') + 1_000,
    ).toISOString();
    cluster.hostedCluster = this.server.put({
      ...cluster.hostedCluster,
      metadata: {
        ...metadata,
        annotations: { ...metadata.annotations, [key]: expiresAt },
      },
    });
    return expiresAt;
  }

  /** The worst relist: every object changes unseen, and the history is compacted. Returns the last cluster's expiry. */
  forceRelist(): string | undefined {
    this.server.endWatches();
    this.clusters.forEach(({ nodePool }) => this.server.put(nodePool));
    const expiries = this.clusters.map(cluster => this.extend(cluster));
    this.server.compact();
    return expiries.at(-1);
  }
}
