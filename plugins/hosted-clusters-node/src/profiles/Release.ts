import type { Arch } from 'backstage-plugin-hosted-clusters-common';
import { archSchema } from 'backstage-plugin-hosted-clusters-common/internal';

/**
 * An OpenShift release that a profile offers.
 *
 * @public
 */
export interface Release {
  version: string;
  image: string;
  /** What its payload has images for. */
  architectures: Arch[];
}

const VERSION =
  /(\d+\.\d+\.\d+(?:-(?:rc|ec|fc)\.\d+|-0\.(?:nightly|ci|okd)[a-z-]*-[\d-]*\d)?)/;
const ARCH = /[-.](multi|x86[_-]64|amd64|aarch64|arm64|ppc64le|s390x)\b/;

export const isPinned = (image: string): boolean =>
  /@sha256:[\da-f]{64}$/.test(image);

export const tagOf = (image: string): string =>
  /:([^:/]+)$/.exec(image.split('@')[0])?.[1] ?? '';

/** What a tag or a ClusterImageSet's name says of its release. No registry is asked. */
export function describeRelease(label: string): Partial<Release> {
  const arch = ARCH.exec(label)?.[1];
  const single = archSchema.safeParse(arch).data;
  return {
    version: VERSION.exec(label)?.[1],
    architectures:
      arch === 'multi'
        ? ['amd64', 'arm64', 'ppc64le', 's390x']
        : single && [single],
  };
}
