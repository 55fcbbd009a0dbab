import type { z } from 'zod';
import { readText } from '../readText';
import { Refusal } from '../Refusal';
import { typed } from '../typed';

/**
 * A processor architecture, as Kubernetes names it.
 *
 * @public
 */
export type Arch = 'amd64' | 'arm64' | 'ppc64le' | 's390x';

const EXPECTED =
  'an architecture: amd64 (x86_64), arm64 (aarch64), ppc64le or s390x';

const SPELLINGS = new Map<string, Arch>([
  ['amd64', 'amd64'],
  ['x8664', 'amd64'],
  ['x64', 'amd64'],
  ['arm64', 'arm64'],
  ['arm64v8', 'arm64'],
  ['aarch64', 'arm64'],
  ['ppc64le', 'ppc64le'],
  ['ppc64el', 'ppc64le'],
  ['s390x', 's390x'],
]);

/** An architecture under any of its usual names. */
export const archSchema: z.ZodType<Arch> = typed(value => {
  const text = readText(value, EXPECTED).toLowerCase();
  const arch = SPELLINGS.get(text.replace(/^linux\/|[-_ /]/g, ''));
  if (!arch) {
    throw new Refusal(`Expected ${EXPECTED}.`);
  }
  return arch;
});
