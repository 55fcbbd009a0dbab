import { z } from 'zod';

/** The name of the ConfigMap in which the HyperShift operator lists what it can install, and of its key. */
export const SUPPORTED_VERSIONS = 'supported-versions';

const schema = z.object({ versions: z.array(z.string()) });

/** The minor versions, such as `4.20`, in that ConfigMap, newest first. Empty when it does not say. */
export function supportedVersionsIn(
  configMap: { data?: Record<string, string> } | undefined,
): string[] {
  try {
    return schema
      .parse(JSON.parse(configMap?.data?.[SUPPORTED_VERSIONS] ?? ''))
      .versions.sort((a, b) => b.localeCompare(a, 'en', { numeric: true }));
  } catch {
    return [];
  }
}
