import type { Finding, Health } from 'backstage-plugin-hosted-clusters-common';
import {
  controlPlaneNamespace,
  type HostedCluster,
  type NodePool,
  portalTerms,
  readRecord,
} from 'backstage-plugin-hosted-clusters-node/internal';
import { type CheckedCluster, HealthChecker } from '../evidence/HealthChecker';
import type { EvidencePlan } from '../evidence/gatherEvidence';
import type { FleetContext } from '../FleetContext';
import { healthSummary } from '../healthSummary';
import { renew } from '../EntryStore';
import type { HostedEntry } from '../types';
import { withLastKnown } from '../withLastKnown';
import { describeHosted } from './describeHosted';
import { GuestLink } from './GuestLink';
import type { HubSide } from './HubSide';
import type { Claimant } from './NameClaims';

/** One HostedCluster, from its arrival to its end. A namesake is another member. */
export class HostedMember implements CheckedCluster, Claimant {
  readonly guest: GuestLink;
  /** Absent until its first refresh. */
  entry?: HostedEntry;
  readonly checker: HealthChecker;
  /** The findings from when the hub and the guest were last both heard. */
  private lastKnown: Finding[] = [];
  private ended = false;
  /** The id that it has asked for. */
  private wantedId?: string;

  constructor(
    private readonly context: FleetContext,
    private readonly hub: HubSide,
    public hostedCluster: HostedCluster,
    public nodePools: NodePool[],
  ) {
    this.checker = new HealthChecker(context, this);
    this.guest = new GuestLink(context, hub, news => this.touch(news));
  }

  get seniority(): string {
    const { creationTimestamp = '', namespace } = this.hostedCluster.metadata;
    // A cluster that was warm has had its id only since the claim.
    const { claimedAt = '' } = readRecord(this.hostedCluster);
    const since = claimedAt > creationTimestamp ? claimedAt : creationTimestamp;
    return `${since} ${creationTimestamp} ${this.hub.config.name}/${namespace}`;
  }

  get isUntried(): boolean {
    return !this.hub.staleness && this.guest.pending;
  }

  /** Asks for a refresh. `news` is true when a watched object has changed. */
  touch(news: boolean): void {
    if (this.entry && (news || this.checker.hasEvidence)) {
      this.checker.schedule.changed(performance.now());
    }
    this.context.queue.add(this);
  }

  onClaimChanged(): void {
    this.context.queue.add(this);
  }

  refresh(): void {
    if (this.ended) {
      return;
    }
    const { hostedCluster, nodePools, entry: before } = this;
    const { names, store, profiles } = this.context;
    const { name, namespace = '' } = hostedCluster.metadata;
    const record = readRecord(hostedCluster);
    this.want(record.id);
    if (hostedCluster !== before?.hostedCluster) {
      this.guest.follow(hostedCluster, record.bootstrap !== undefined);
    }

    // On a view-only hub, the profiles are another portal's.
    const offered = this.hub.config.viewOnly ? undefined : profiles;
    const profile = offered?.find(one => one.name === record.profile);
    const profileMissing =
      record.profile !== undefined && offered !== undefined && !profile;
    const seen = this.guest.snapshot();
    const description = describeHosted({
      hub: this.hub.config.name,
      hostedCluster,
      nodePools,
      record,
      profileMissing,
      configured: profile,
      guest: seen.guest,
      ours: record.id !== undefined && names.claim(record.id, this),
    });
    // A copy of another cluster's annotations gives no profile.
    const ownProfile = description.profile ? profile : undefined;
    const assessed = this.checker.assess(
      {
        kind: 'hosted',
        cluster: { namespace, name },
        management: [hostedCluster, ...nodePools],
        ...seen,
        ...this.hub.staleness,
        profileMissing,
        ...(description.owner &&
          !this.hub.config.viewOnly && {
            portal: portalTerms(ownProfile),
          }),
      },
      description.phase,
    );
    const health = this.withStaleness(assessed);
    const cluster = {
      ...description,
      ...healthSummary(health),
      ...this.context.outOfDate({
        cluster: description,
        hostedCluster,
        nodePools,
      }),
    };
    this.entry = renew(before, {
      cluster,
      health,
      hostedCluster,
      nodePools,
      profile: ownProfile,
    });
    store.put(this.entry);
    if (before && before.cluster.id !== cluster.id) {
      store.remove(before);
    }
  }

  evidencePlan(): EvidencePlan | undefined {
    if (this.hub.staleness || this.guest.pending) {
      return undefined;
    }
    const { metadata, spec } = this.hostedCluster;
    return {
      kind: 'hosted',
      management: this.hub.source,
      namespaces: {
        'control-plane': controlPlaneNamespace(metadata),
        agents: spec?.platform?.agent?.agentNamespace,
        operator: this.hub.config.operatorNamespace,
      },
      ...this.guest.evidencePlan(),
    };
  }

  /** Ends its work, and leaves its entry as it is. */
  stop(): Promise<void> {
    this.ended = true;
    this.checker.stop();
    return this.guest.stop();
  }

  /** The HostedCluster has gone. */
  retire(): void {
    // Its last word may be that cloud resources were left behind, which subscribers must hear.
    if (this.entry && this.entry.hostedCluster !== this.hostedCluster) {
      this.context.queue.refreshNow(this);
    }
    this.stop();
    this.want(undefined);
    if (this.entry) {
      this.context.store.remove(this.entry);
    }
  }

  private want(id: string | undefined): void {
    if (this.wantedId && this.wantedId !== id) {
      this.context.names.release(this.wantedId, this);
    }
    this.wantedId = id;
  }

  private withStaleness(health: Health): Health {
    const { silentSince } = this.guest;
    if (health.stale) {
      return withLastKnown(health, this.lastKnown);
    }
    if (!silentSince || health.status === 'unavailable') {
      this.lastKnown = health.findings;
    }
    // Where the hub explains a guest's silence, that diagnosis is current.
    return silentSince && health.status === 'unknown'
      ? {
          ...health,
          stale: true,
          staleSince: silentSince,
          onlyGuestIsStale: true,
        }
      : health;
  }
}
