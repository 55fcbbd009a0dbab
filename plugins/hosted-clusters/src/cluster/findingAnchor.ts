export const findingAnchor = (cause: string): string => `finding-${cause}`;

/** Unfolds a finding, and brings the eye and the keyboard to it. */
export function revealFinding(cause: string): void {
  const finding = document.getElementById(findingAnchor(cause));
  finding?.closest('details')?.setAttribute('open', '');
  finding?.querySelector('details')?.setAttribute('open', '');
  finding?.focus();
}
