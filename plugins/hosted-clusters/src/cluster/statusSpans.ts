import type {
  Status,
  TimelineEvent,
} from 'backstage-plugin-hosted-clusters-common';

export interface StatusSpan {
  status: Status;
  from: number;
  to: number;
}

/** The stretches of time in which the status stayed the same, oldest first. */
export function statusSpans(
  newestFirst: Pick<TimelineEvent, 'at' | 'status'>[],
  end: number,
): StatusSpan[] {
  const spans: StatusSpan[] = [];
  for (const { at, status } of [...newestFirst].reverse()) {
    const last = spans.at(-1);
    if (status && status !== last?.status) {
      const from = Math.max(Date.parse(at), last?.from ?? 0);
      if (last) {
        last.to = from;
      }
      spans.push({ status, from, to: Math.max(from, end) });
    }
  }
  return spans;
}
