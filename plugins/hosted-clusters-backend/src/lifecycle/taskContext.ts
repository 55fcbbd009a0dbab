import type { HostedEntry, Hub } from '../fleet/types';
import type { TaskContext } from './ClusterTask';
import type { Context } from './Context';
import { recordOf } from './recordOf';

export function taskContext(
  context: Context,
  hub: Hub,
  entry: HostedEntry,
): TaskContext {
  return {
    hub,
    entry,
    record: recordOf(entry.hostedCluster),
    now: context.now(),
    note: event =>
      context.timeline.add(entry.cluster, { event }, context.now()),
  };
}
