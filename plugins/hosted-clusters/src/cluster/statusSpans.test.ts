import type { Status } from 'backstage-plugin-hosted-clusters-common';
import { statusSpans } from './statusSpans';

const at = (ms: number, status?: Status) => ({
  at: new Date(ms).toISOString(),
  status,
});

it('joins events of one status, and runs the last up to the end', () => {
  expect(
    statusSpans(
      [at(40), at(30, 'healthy'), at(20, 'progressing'), at(10, 'progressing')],
      100,
    ),
  ).toEqual([
    { status: 'progressing', from: 10, to: 30 },
    { status: 'healthy', from: 30, to: 100 },
  ]);
});

it('never runs backwards when clocks disagree', () => {
  expect(statusSpans([at(5, 'unknown'), at(10, 'healthy')], 0)).toEqual([
    { status: 'healthy', from: 10, to: 10 },
    { status: 'unknown', from: 10, to: 10 },
  ]);
});
