export interface Release {
  image: string;
  version: string;
  /** Comparable across major versions: 5.0 counts as 4.23. */
  minor: number;
  /** As in a HostedCluster's `status.payloadArch`. */
  arch: string;
}

const REPOSITORY = 'quay.io/openshift-release-dev/ocp-release';
export const DEFAULT_IMAGE = `${REPOSITORY}:4.20.8-multi`;
export const RELEASE_IMAGES = [DEFAULT_IMAGE, `${REPOSITORY}:4.19.20-x86_64`];

export const OLDEST_MINOR = 14;
export const NEWEST_MINOR = 22;

const ARCHES: Record<string, string> = {
  multi: 'Multi',
  aarch64: 'ARM64',
  arm64: 'ARM64',
  ppc64le: 'PPC64LE',
  s390x: 'S390X',
};

/** Reads a release from its tag, since no registry is asked. A digest stands for the default release. */
export function readRelease(image = ''): Release | undefined {
  const tagged = image.includes('@') ? DEFAULT_IMAGE : image;
  const match = /:((\d+)\.(\d+)\.\d+(?:-[a-z]+\.\d+)?)(?:-(\w+))?$/.exec(
    tagged,
  );
  if (!match) {
    return undefined;
  }
  const [, version, major, minor, arch] = match;
  return {
    image,
    version,
    minor: (Number(major) - 4) * 23 + Number(minor),
    arch: ARCHES[arch] ?? 'AMD64',
  };
}
