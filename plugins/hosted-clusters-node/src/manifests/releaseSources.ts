import type { HostedCluster } from '../objects';

/** Where a release is pulled from: the mirrors of its repository, or the image itself when there are none. */
export function releaseSources({ spec }: HostedCluster): string[] {
  const image = spec?.release?.image ?? '';
  const mirrored = (spec?.imageContentSources ?? []).flatMap(
    ({ source = '', mirrors = [] }) =>
      image.startsWith(source) && /^[/:@]/.test(image.slice(source.length))
        ? mirrors.map(mirror => mirror + image.slice(source.length))
        : [],
  );
  return mirrored.length > 0 ? mirrored : [image];
}
