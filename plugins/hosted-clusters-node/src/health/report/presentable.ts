import { redact } from '../redact';

/** Counters and clocks in clusters' messages, with which the same fault would read differently each minute. */
const VOLATILE: [RegExp, string][] = [
  [/ \(x\d+ over [\w.]{1,20}\)/g, ''],
  [/; \w{1,20} since creation/g, ''],
  [/current time \S{1,40} is /g, 'it is '],
  [/\b([IWEF])\d{4} \d\d:\d\d:\d\d\.\d{1,9} {1,10}\d{1,9} /g, ''],
  [/,? ?request ?id: [\w-]{1,64}/gi, ''],
];

/** A cluster's words as they may be shown: without credentials, and the same for as long as the fault is. */
export function presentable(text: string): string {
  return VOLATILE.reduce(
    (kept, [pattern, instead]) => kept.replace(pattern, instead),
    redact(text),
  );
}

/** A row with its message made presentable. */
export function withPresentable<Row extends { message?: string }>(
  row: Row,
): Row {
  return row.message ? { ...row, message: presentable(row.message) } : row;
}
