type Time = string | null | undefined;

function ordered(times: readonly Time[]): string[] {
  return times
    .filter((time): time is string => !Number.isNaN(Date.parse(time ?? '')))
    .sort((a, b) => Date.parse(a) - Date.parse(b));
}

export function earliest(times: readonly Time[]): string | undefined {
  return ordered(times)[0];
}

export function latest(times: readonly Time[]): string | undefined {
  return ordered(times).pop();
}
