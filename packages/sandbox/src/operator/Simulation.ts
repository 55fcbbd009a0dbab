import { readFaults } from '../faults/readFaults';
import type { Damage } from '../faults/Fault';
import type { Collection } from '../kube/Collection';
import { stamp } from '../kube/conditions';
import type { KubeObject } from '../kube/KubeObject';
import { Projection } from '../kube/Projection';
import type { Guests } from './guests/Guests';
import type { HubView } from './HubView';
import {
  controlPlaneNamespace,
  type HostedCluster,
  type Status,
} from './objects';
import type { Pace } from './Pace';
import { readRollout, type Rollout } from './Rollout';

/**
 * On a HostedCluster: the time at which it is to seem installed. Such a
 * cluster skips the waits of an install, and its guest is a light one.
 */
export const READY_MADE_ANNOTATION = 'sandbox.hosted-clusters/ready-made';

/** What the stand-in knows of one cluster. Nothing in it has to survive a restart. */
export class Simulation {
  /** `<namespace>/<name>` of the HostedCluster, which may have gone. */
  readonly key: string;
  readonly uid: string | undefined;
  readonly hub: HubView;
  readonly guests: Guests;
  readonly pace: Pace;
  readonly #reported = new Map<string | undefined, string>();
  #projection?: { of: string | undefined; objects: Projection };

  constructor(key: string, hub: HubView, guests: Guests, pace: Pace) {
    this.key = key;
    this.hub = hub;
    this.guests = guests;
    this.pace = pace;
    this.uid = this.cluster?.metadata.uid;
  }

  get cluster(): HostedCluster | undefined {
    const [namespace, name] = this.key.split('/');
    return this.hub.clusters.get(name, namespace);
  }

  get controlPlaneNamespace(): string {
    return controlPlaneNamespace(this.key);
  }

  get rollout(): Rollout | undefined {
    return readRollout(this.hub.controlPlaneOf(this.key));
  }

  get damage(): Damage {
    return readFaults(this.cluster);
  }

  get readyMadeAt(): string | undefined {
    return this.cluster?.metadata.annotations?.[READY_MADE_ANNOTATION];
  }

  /** Writes a status when it differs from the last one reported, so that an edit by hand stays until then. */
  async report<T extends KubeObject>(
    collection: Collection<T>,
    object: T,
    status: Status,
  ): Promise<void> {
    const { uid, name, namespace } = object.metadata;
    const json = JSON.stringify(status);
    const latest = collection.get(name, namespace);
    if (
      latest &&
      latest.metadata.uid === uid &&
      this.#reported.get(uid) !== json
    ) {
      const firstSeen = this.pace.instant ? this.readyMadeAt : undefined;
      await collection.setStatus(
        latest,
        stamp(status, latest.status, firstSeen),
      );
      this.#reported.set(uid, json);
    }
  }

  /** Keeps the control plane's objects on the hub. A new HostedControlPlane starts afresh. */
  async project(objects: KubeObject[]): Promise<void> {
    const of = this.hub.controlPlaneOf(this.key)?.metadata.uid;
    if (!this.#projection || this.#projection.of !== of) {
      this.#projection = { of, objects: new Projection(this.hub.client) };
    }
    await this.#projection.objects.sync(objects, this.readyMadeAt);
  }
}
