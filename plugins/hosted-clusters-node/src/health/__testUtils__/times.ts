export const NOW = new Date('2026-03-01T12:00:00Z');

export const ago = minutes =>
  new Date(NOW.getTime() - minutes * 60_000).toISOString();

/** From text such as `Ready=False/Reason: message`. */
export function condition(text, minutes) {
  const [, type, status, reason, message] =
    /^([\w./-]+)=(\w+)(?:\/([\w,:]*\w))?(?:: (.*))?$/s.exec(text);
  return { type, status, reason, message, lastTransitionTime: ago(minutes) };
}
