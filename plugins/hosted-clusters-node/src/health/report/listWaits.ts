import type { Wait } from 'backstage-plugin-hosted-clusters-common';
import { describeObject } from '../objects/describe';
import type { Scene } from '../scene/Scene';
import { ofKind, type Signal } from '../signals/Signal';
import { presentable } from './presentable';

const MOST_WAITS = 10;
const DETAILS_EACH = 3;

function waitsOf({ evidence, since, kind }: Signal): Wait[] {
  return evidence
    .slice(0, kind === 'held' ? MOST_WAITS : 1)
    .map(entry => ({ ...entry, since }));
}

function next(
  { hostedCluster, record, phase }: Scene,
  signals: readonly Signal[],
): Wait[] {
  const live = signals.filter(
    ({ role, layer }) =>
      role !== 'echo' && role !== 'hint' && layer !== 'applications',
  );
  if (live.length) {
    return live
      .filter(({ layer }) => layer === live[0].layer)
      .slice(0, DETAILS_EACH)
      .flatMap(waitsOf);
  }
  const {
    state,
    message = "the profile's settings are being applied",
    since,
  } = record?.bootstrap ?? {};
  return hostedCluster && phase === 'provisioning' && state === 'pending'
    ? [{ object: describeObject(hostedCluster), detail: message, since }]
    : [];
}

/** All that a deletion or a drain waits for, at once; otherwise what the install or change under way needs next. */
export function listWaits(scene: Scene, signals: readonly Signal[]): Wait[] {
  const { phase, workers } = scene;
  const leaving = ofKind(signals, 'removal', 'held');
  const underWay =
    phase === 'provisioning' || phase === 'updating' || workers.changing;
  // Many machines must not crowd out the finalizers.
  const waits = [
    ...ofKind(leaving, 'removal').slice(0, DETAILS_EACH),
    ...ofKind(leaving, 'held'),
  ].flatMap(waitsOf);
  const all = waits.length || !underWay ? waits : next(scene, signals);
  const shown =
    all.length > MOST_WAITS
      ? [...all.slice(0, MOST_WAITS / 2), ...all.slice(-MOST_WAITS / 2)]
      : all;
  return shown.map(wait => ({ ...wait, detail: presentable(wait.detail) }));
}
