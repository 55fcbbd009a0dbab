import { timestamp } from '../kube/conditions';
import { kinds } from '../kube/kinds';
import type { KubeObject } from '../kube/KubeObject';

/** A warning about an object, repeated from `since` until now. */
export function warningEvent(
  { apiVersion, kind, metadata: { name, namespace } }: KubeObject,
  warning: { reason: string; message: string; since: string },
): KubeObject {
  return {
    ...kinds.event,
    metadata: { name: `${name}.warning`, namespace: namespace ?? 'default' },
    involvedObject: { apiVersion, kind, name, namespace },
    type: 'Warning',
    reason: warning.reason,
    message: warning.message,
    count: 12,
    firstTimestamp: warning.since,
    lastTimestamp: timestamp(),
  };
}
