import type {
  AdmissionInForce,
  BootstrapState,
} from 'backstage-plugin-hosted-clusters-common';
import { redact } from 'backstage-plugin-hosted-clusters-node/internal';
import type { Problem } from './Problem';

const MAX_MESSAGE = 1_000;

/** A cluster that has been handed over is never taken back: its owner may be the one who can mend it. */
export function nextState(
  before: BootstrapState,
  found: { problems: Problem[]; admission?: AdmissionInForce[] },
  now: Date,
): BootstrapState {
  const { problems, admission = before.admission } = found;
  const lasting = problems.find(problem => problem.lasting);
  const first = lasting ?? problems.at(0);
  let state: BootstrapState['state'] = lasting ? 'failed' : 'pending';
  if (!first || before.state === 'complete') {
    state = 'complete';
  }
  const more = problems.length > 1 ? ` (And ${problems.length - 1} more.)` : '';
  return {
    state,
    since: state === before.state ? before.since : now.toISOString(),
    ...(first && {
      message: redact(first.message).slice(0, MAX_MESSAGE) + more,
    }),
    ...(admission?.length && { admission }),
  };
}
