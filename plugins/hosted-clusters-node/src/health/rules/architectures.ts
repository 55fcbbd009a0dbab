const ALIASES: Record<string, string> = { x86_64: 'amd64', aarch64: 'arm64' };

/** An architecture by the name that Kubernetes gives it. */
export function normalArch(name: string | undefined): string | undefined {
  const lower = name?.toLowerCase();
  return lower && (Object.hasOwn(ALIASES, lower) ? ALIASES[lower] : lower);
}
