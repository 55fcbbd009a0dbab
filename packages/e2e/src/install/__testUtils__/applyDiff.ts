/** Applies a diff as the manual prints it: hunks parted by an empty line, and no line numbers. */
export function applyDiff(text: string, diff: string): string {
  const lines = text.split('\n');
  for (const hunk of diff.trimEnd().split('\n\n')) {
    const without = (sign: string) =>
      hunk
        .split('\n')
        .filter(line => !line.startsWith(sign))
        .map(line => line.slice(1));
    const before = without('+');
    const places = [...lines.keys()].filter(start =>
      before.every((line, i) => lines[start + i]?.trim() === line.trim()),
    );
    if (places.length !== 1) {
      throw new Error(`This fits in ${places.length} places:\n${hunk}`);
    }
    lines.splice(places[0], before.length, ...without('-'));
  }
  return lines.join('\n');
}
