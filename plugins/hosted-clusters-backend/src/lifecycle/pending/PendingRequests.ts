import type { Profile } from 'backstage-plugin-hosted-clusters-node/internal';
import type { Settings } from '../../config/readSettings';
import type { Hub } from '../../fleet/types';
import { FleetUsage, type UsageDependencies } from '../../quota/FleetUsage';
import { planQueue, type Waiter } from '../../quota/planQueue';
import type { StoredUsage } from '../../quota/ReservationStore';
import type { PendingRequest } from './PendingRequest';
import { RequestWatches } from './RequestWatches';
import { toPendingEntry } from './toPendingEntry';

/** When it began to wait for what it waits for now. */
const waitsSince = ({ approval, termsAt }: PendingRequest): string =>
  approval?.at ?? termsAt;

/** The pending requests on all hubs, as one queue. It keeps the fleet's view of them up to date. */
export class PendingRequests {
  readonly watches: RequestWatches;
  /** Places in the queue are worked out with the last that the database said. */
  #stored: StoredUsage = { allocations: [], holds: [], countedHubs: [] };

  constructor(
    private readonly deps: UsageDependencies & {
      settings: Pick<Settings, 'queue'>;
    },
  ) {
    this.watches = new RequestWatches(deps, () => this.#show());
  }

  /** In the order in which they are served. Those that have ended, and are yet to be removed, are among them. */
  all(): PendingRequest[] {
    const rank = (one: PendingRequest): string =>
      `${waitsSince(one)} ${one.id}`;
    return this.watches.items().sort((a, b) => (rank(a) < rank(b) ? -1 : 1));
  }

  get(id: string): PendingRequest | undefined {
    return this.all().find(request => request.id === id && !request.ended);
  }

  profileOf(request: PendingRequest): Profile | undefined {
    return this.deps.profiles.find(({ name }) => name === request.profile);
  }

  /** Who must decide before it may start, going by its profile as that is now. */
  approversOf(request: PendingRequest): string[] | undefined {
    return request.approval ? undefined : this.profileOf(request)?.approvers;
  }

  givesUpAt(request: PendingRequest): Date {
    const { timeout, approvalTimeout } = this.deps.settings.queue;
    const isUndecided =
      this.approversOf(request) ??
      (request.wentToApprovers && !request.approval);
    const limit = isUndecided ? approvalTimeout : timeout;
    return new Date(Date.parse(waitsSince(request)) + limit);
  }

  usableHubs(profile: Profile, allowed: string[]): Hub[] {
    return profile.hubs
      .filter(name => allowed.includes(name))
      .flatMap(name => this.deps.fleet.hub(name) ?? [])
      .filter(hub => !hub.viewOnly);
  }

  /** Those that lack nothing but room, in their order. */
  waiters(): Waiter[] {
    return this.all().flatMap(request => {
      const { id, owner, hubs, terms, ended } = request;
      const profile = this.profileOf(request);
      const isMade = this.deps.fleet.get(id)?.hostedCluster;
      return profile && !ended && !isMade && !this.approversOf(request)
        ? {
            id,
            owner,
            profile,
            hubs: this.usableHubs(profile, hubs),
            size: terms.size,
          }
        : [];
    });
  }

  /** Whether a request could use the room that a new cluster of this profile would take. */
  waitingForRoom(profile: Profile): boolean {
    const waiters = this.waiters();
    const shortages = planQueue(this.#usage(), waiters);
    return waiters.some(
      ({ id, hubs }) =>
        (shortages.get(id)?.lacks ?? 'hub') === 'hub' &&
        hubs.some(({ name }) => profile.hubs.includes(name)),
    );
  }

  /** Catches up with the room that has come and gone. Without a request that waits for room, it costs no query. */
  async refresh(): Promise<void> {
    if (this.waiters().length > 0) {
      this.#stored = await this.deps.reservations
        .read()
        .catch(() => this.#stored);
    }
    this.#show();
  }

  #usage(): FleetUsage {
    return new FleetUsage(this.deps, this.#stored);
  }

  #show(): void {
    const waiters = this.waiters();
    const shortages =
      waiters.length > 0 ? planQueue(this.#usage(), waiters) : undefined;
    this.deps.fleet.setRequests(
      this.all()
        .filter(({ ended }) => !ended)
        .map(request =>
          toPendingEntry(request, {
            hasProfile: Boolean(this.profileOf(request)),
            approvers: this.approversOf(request),
            shortage: shortages?.get(request.id),
            since: waitsSince(request),
            givesUpAt: this.givesUpAt(request),
            stale: !this.watches.isCurrent(request.hub),
            staleSince: this.deps.fleet.get(request.hub.name)?.cluster
              .staleSince,
          }),
        ),
    );
  }
}
