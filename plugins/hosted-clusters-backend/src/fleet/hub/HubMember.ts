import type { Finding, Health } from 'backstage-plugin-hosted-clusters-common';
import {
  HOSTED_CLUSTER,
  type KubeObject,
  trimObject,
} from 'backstage-plugin-hosted-clusters-node/internal';
import type { Reflector } from '../../kube/watch/Reflector';
import { type Examined, Examiner } from '../evidence/Examiner';
import type { EvidencePlan } from '../evidence/gatherEvidence';
import type { FleetContext } from '../FleetContext';
import { healthSummary } from '../healthSummary';
import type { HubSide } from '../hosted/HubSide';
import { renew } from '../Roster';
import type { FleetEntry } from '../types';
import { unseenBy } from '../unseenBy';
import type { SharedWatches } from './SharedWatches';

interface ExaminedHub extends HubSide {
  readonly synced: boolean;
  readonly servesHostedClusters: boolean;
  readonly isPending: boolean;
  readonly members: { readonly size: number };
}

const DEPLOYMENT = { apiVersion: 'apps/v1', kind: 'Deployment' };
const ENGINE = {
  apiVersion: 'multicluster.openshift.io/v1',
  kind: 'MultiClusterEngine',
};

function withoutHyperShift(health: Health, hub: string): Health {
  const finding: Finding = {
    cause: 'api-unavailable',
    severity: 'error',
    confidence: 'certain',
    fixableBy: 'administrator',
    summary: `Hub ${hub} does not serve the HostedCluster API, so it has no hosted clusters and none can be made.`,
    evidence: [
      {
        object:
          'CustomResourceDefinition/hostedclusters.hypershift.openshift.io',
        detail: `Discovery does not list ${HOSTED_CLUSTER.kind} in ${HOSTED_CLUSTER.apiVersion}.`,
      },
    ],
    remedy:
      "Install the HyperShift operator, or enable the multicluster engine's hypershift component.",
    symptoms: [],
  };
  return {
    ...health,
    status: 'unavailable',
    // A diagnosed cause, such as a stalled uninstall, may be why.
    findings: [...health.findings, finding],
  };
}

/** A hub as a member of the fleet, with health of its own. */
export class HubMember implements Examined {
  private entry?: FleetEntry;
  readonly examiner: Examiner;
  private engines?: Reflector<KubeObject>;

  constructor(
    private readonly context: FleetContext,
    private readonly hub: ExaminedHub,
    private readonly watches: SharedWatches,
  ) {
    this.examiner = new Examiner(context, this);
  }

  get isUntried(): boolean {
    return this.hub.staleness ? this.hub.isPending : !this.examiner.hasEvidence;
  }

  /** The hub has come or gone, or its HostedCluster API has. */
  onHubChanged(): void {
    if (!this.hub.staleness) {
      this.examiner.cadence.outdated(performance.now());
      this.watches.retryNow();
      this.watchForNews();
    }
    this.refresh();
  }

  refresh(): void {
    const { config, staleness, synced, members } = this.hub;
    const { name, owner, maxClusters, connection } = config;
    const { engines } = this;
    const diagnosed = this.examiner.assess(
      {
        kind: 'hub',
        management: engines?.items() ?? [],
        unseen: unseenBy('management', engines ? [engines] : []),
        ...staleness,
      },
      'running',
    );
    const health =
      staleness || this.hub.servesHostedClusters
        ? diagnosed
        : withoutHyperShift(diagnosed, name);
    this.entry = renew(this.entry, {
      cluster: {
        id: name,
        kind: 'hub',
        name,
        owner,
        phase: 'running',
        apiUrl: connection.url,
        load: synced ? { clusters: members.size, maxClusters } : undefined,
        ...healthSummary(health),
      },
      health,
    });
    this.context.roster.put(this.entry);
  }

  evidencePlan(): EvidencePlan | undefined {
    const { staleness, source, config } = this.hub;
    return staleness
      ? undefined
      : {
          kind: 'hub',
          management: source,
          namespaces: { operator: config.operatorNamespace },
        };
  }

  /** The Deployments only say when to gather. Without the right to watch them, the next poll finds the same. */
  private watchForNews(): void {
    if (this.engines) {
      return;
    }
    const options = {
      trim: trimObject,
      timing: { absence: { atFirst: 60_000, atLast: 600_000 } },
      onChange: () => {
        this.examiner.cadence.changed(performance.now());
        this.context.queue.add(this);
      },
    };
    const selection = { namespace: this.hub.config.operatorNamespace };
    this.watches.begin(DEPLOYMENT, { ...options, selection });
    this.engines = this.watches.begin(ENGINE, {
      ...options,
      onState: () => this.context.queue.add(this),
    });
  }
}
