const UNITS_DOWNWARDS = 'wdhms';
const AND = /(?<=[\d ]([a-z])[a-z]*),? +and +(?=[\d.]+ *([a-z]))/gi;

/** Only before a smaller unit does "and" go on with a duration: "24 hours and 1 hour" are two. */
function goesOn(left: string, right: string): boolean {
  const rank = (unit: string): number =>
    UNITS_DOWNWARDS.indexOf(unit.toLowerCase());
  return rank(right) > rank(left);
}

/**
 * Spaces part the entries of a list, but a duration has them too, so it loses its own first. Where there is another
 * separator, all spaces are a duration's own.
 */
export function closeUpDurations(value: unknown): unknown {
  if (typeof value !== 'string') {
    return Array.isArray(value) ? value : [value];
  }
  const text = value.trim();
  const separator = /[,;|\n]/.exec(text)?.[0] ?? ' ';
  return text
    .replace(AND, (and, left, right) =>
      goesOn(left, right) && !and.includes(',') ? '' : separator,
    )
    .replace(separator === ' ' ? /(?<=\d) +(?=[dhmswy])/gi : / +/g, '');
}
