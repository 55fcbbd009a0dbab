import type { KubeObject } from 'backstage-plugin-hosted-clusters-node/internal';
import type { Reflector } from '../kube/watch/Reflector';
import type { Unseen } from './evidence/Evidence';

/** The kinds whose watches are failing. A kind that is not served is seen, and has no objects. */
export function unseenBy(
  side: Unseen['side'],
  reflectors: Reflector<KubeObject>[],
): Unseen[] {
  return reflectors.flatMap(({ state, kind: { kind }, error }) =>
    error && state !== 'not-served'
      ? [{ side, kind, reason: error.message, lapsed: state === 'stale' }]
      : [],
  );
}
