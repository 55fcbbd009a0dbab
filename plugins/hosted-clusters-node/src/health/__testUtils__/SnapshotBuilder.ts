import { apply as merge } from 'json-merge-patch';
import { ago, condition } from './times';

export function setConditions(object, texts, minutes) {
  const added = texts.map(text => condition(text, minutes));
  const kept = (object.status?.conditions ?? []).filter(
    ({ type }) => !added.some(one => one.type === type),
  );
  object.status = { ...object.status, conditions: [...kept, ...added] };
  return object;
}

/** The objects of a hub and a guest, each dated `minutes` ago when it is put in. It knows nothing of HyperShift. */
export class SnapshotBuilder {
  minutes = 60;
  management = [];
  guest = [];
  extra = {};

  at(minutes) {
    this.minutes = minutes;
    return this;
  }

  /** Adds an object, or merges into the one of that kind and name. */
  put(side, apiVersion, kind, path, patch = {}) {
    const [name, namespace] = path.split('/').reverse();
    let object = this[side].find(
      one =>
        one.kind === kind &&
        one.metadata.name === name &&
        one.metadata.namespace === namespace,
    );
    if (!object) {
      object = {
        apiVersion,
        kind,
        metadata: { name, namespace, creationTimestamp: ago(this.minutes) },
      };
      this[side].push(object);
    }
    return merge(object, JSON.parse(JSON.stringify(patch)));
  }

  onHub(apiVersion, kind, path, patch, ...conditions) {
    setConditions(
      this.put('management', apiVersion, kind, path, patch),
      conditions,
      this.minutes,
    );
    return this;
  }

  inGuest(apiVersion, kind, path, patch, ...conditions) {
    setConditions(
      this.put('guest', apiVersion, kind, path, patch),
      conditions,
      this.minutes,
    );
    return this;
  }

  pod(side, path, { phase = 'Running', conditions, container, event, spec }) {
    const status = {
      phase,
      containerStatuses: container && [
        { name: 'main', ready: false, ...container },
      ],
    };
    setConditions(
      this.put(side, 'v1', 'Pod', path, { spec, status }),
      conditions,
      this.minutes,
    );
    return event ? this.event(side, 'Pod', path, event) : this;
  }

  /** A warning, as `Reason: message`, that recurs until `last` minutes ago. */
  event(side, kind, path, text, last = 1) {
    const [name, namespace] = path.split('/').reverse();
    const [, reason, message] = /^(\w+): (.*)$/s.exec(text);
    this.put(side, 'v1', 'Event', `${path}.${reason}`, {
      type: 'Warning',
      reason,
      message,
      involvedObject: { kind, name, namespace },
      firstTimestamp: ago(this.minutes),
      lastTimestamp: ago(last),
    });
    return this;
  }

  drop(...kinds) {
    this.management = this.management.filter(
      ({ kind }) => !kinds.includes(kind),
    );
    this.guest = this.guest.filter(({ kind }) => !kinds.includes(kind));
    return this;
  }

  /** Someone saved these kinds from the hub, and nothing else. */
  only(...kinds) {
    this.management = this.management.filter(({ kind }) =>
      kinds.includes(kind),
    );
    return this.hubOnly();
  }

  hubOnly() {
    this.guest = [];
    return this;
  }

  guestOnly() {
    this.management = [];
    return this;
  }

  with(extra) {
    Object.assign(this.extra, extra);
    return this;
  }

  get snapshot() {
    return {
      management: this.management,
      guest: this.guest.length ? this.guest : undefined,
      ...this.extra,
    };
  }
}
