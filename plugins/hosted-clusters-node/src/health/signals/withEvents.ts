import type { KubeObject } from '../../objects';
import type { Seen } from '../objects/kinds';
import { byText, type ObjectIndex } from '../objects/ObjectIndex';
import type { Scene } from '../scene/Scene';
import { latest } from '../scene/times';
import { PATIENCE } from './patience';
import { placeWorkload } from './placeWorkload';
import { quote, type Sign } from './Signal';

interface Told {
  about: KubeObject;
  reason: string;
  detail: string;
  first?: string;
  last?: string;
}

/** Controllers back off to a retry every 17 minutes. */
const RECENT_MINUTES = 30;
const EVENTS_PER_SIGN = 2;

/** Of type Normal, but they are how a claim says why it does not bind. */
const BINDING =
  /^(FailedBinding|WaitForFirstConsumer|WaitForPodScheduled|ExternalProvisioning)$/;
/** A pod's status says the same, and is up to date. */
const IN_STATUS = /^(FailedScheduling|BackOff)$/;

function read(event: Seen<'Event'>): Told[] {
  const {
    kind = '',
    name = '',
    namespace,
  } = event.involvedObject ?? event.regarding ?? {};
  const { type, reason = '', message = event.note ?? '' } = event;
  const first =
    event.firstTimestamp ?? event.eventTime ?? event.metadata.creationTimestamp;
  return type === 'Warning' || BINDING.test(reason)
    ? [
        {
          about: { apiVersion: '', kind, metadata: { name, namespace } },
          reason,
          detail: `event ${reason}: ${message}`,
          first,
          last: latest([
            first,
            event.lastTimestamp,
            event.deprecatedLastTimestamp,
            event.series?.lastObservedTime,
          ]),
        },
      ]
    : [];
}

function keyOf({ kind, metadata }: KubeObject): string {
  // A provider's machine and its VM have the Machine's name.
  return `${/Machine(Instance)?$/.test(kind) ? 'Machine' : kind}/${metadata.namespace ?? ''}/${metadata.name}`;
}

function annotate(sign: Sign, events: Told[], { age }: Scene): Sign {
  const current = events
    .filter(
      ({ reason, last }) =>
        !IN_STATUS.test(reason) &&
        age(last) <= Math.max(age(sign.since), RECENT_MINUTES),
    )
    .filter(
      ({ detail }) => !/: Error: (ErrImagePull|ImagePullBackOff)$/.test(detail),
    )
    .sort((a, b) => age(a.last) - age(b.last) || 0)
    .slice(0, EVENTS_PER_SIGN)
    // Two events that take turns must not change the finding's text.
    .map(({ about, detail }) => quote(about, detail))
    .sort((a, b) => byText(a.detail, b.detail));
  return { ...sign, evidence: [...sign.evidence, ...current] };
}

/**
 * Adds events to the signs of the objects that they are about. An event about an object that looks well, or about a
 * pod that has gone, is history. One about an object that was not seen is a hint, for as long as it recurs.
 */
export function withEvents(
  signs: Sign[],
  objects: ObjectIndex,
  side: Sign['side'],
  scene: Scene,
): Sign[] {
  const events = objects.all('Event').flatMap(read);
  if (!events.length) {
    return signs;
  }
  const byObject = new Map<string, Told[]>();
  for (const event of events) {
    const key = keyOf(event.about);
    byObject
      .set(key, byObject.get(key) ?? [])
      .get(key)
      ?.push(event);
  }
  const seen = new Set(objects.everything.map(keyOf));
  const withPods = new Set(
    objects.all('Pod').map(({ metadata }) => metadata.namespace),
  );
  const hints = events
    .filter(
      ({ about, last }) =>
        scene.age(last) < RECENT_MINUTES &&
        !(about.kind === 'Pod' && withPods.has(about.metadata.namespace)),
    )
    // A DaemonSet or a StatefulSet has no condition for pods that it may not create.
    .filter(
      ({ about, reason }) =>
        reason === 'FailedCreate' || !seen.has(keyOf(about)),
    )
    .map(({ about, reason, detail, first, last }): Sign => {
      const recurs = scene.age(first) - scene.age(last) >= PATIENCE.error;
      return {
        ...placeWorkload(about, side, scene),
        ...(/Machine/.test(about.kind) && { layer: 'machines' }),
        kind: 'event',
        reason,
        evidence: [quote(about, detail)],
        since: first,
        patience: PATIENCE.error,
        role: recurs ? 'hint' : 'echo',
      };
    });
  const annotated = signs.map(sign => {
    const own =
      sign.side === side &&
      sign.kind !== 'condition' &&
      byObject.get(keyOf(sign.object));
    return own ? annotate(sign, own, scene) : sign;
  });
  return [...annotated, ...hints];
}
