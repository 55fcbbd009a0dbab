import { CliError } from '../CliError';

const ISO_8601 =
  /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|UTC|[+-]\d\d(?::?\d\d)?)?)?$/;

/** A time without a zone is in UTC, as those in Kubernetes objects are. */
export function parseTime(text: string): Date {
  const [, day, time = '00:00', zone = 'Z'] =
    ISO_8601.exec(text.trim().toUpperCase()) ?? [];
  const offset = zone.replace('UTC', 'Z').replace(/^[+-]\d\d$/, '$&:00');
  const date = new Date(`${day}T${time}${offset}`);
  // A Date takes 30 February for a day in March.
  if (Number.isNaN(date.getTime()) || !new Date(day).toJSON().startsWith(day)) {
    throw new CliError(
      `--now: "${text}" is not a time. Write it like 2026-01-15T12:00:00Z.`,
    );
  }
  return date;
}
