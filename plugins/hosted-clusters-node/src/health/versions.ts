/** The version in an image's tag. An image given by digest has none. */
export function versionOfImage(image: string | undefined): string | undefined {
  return /:v?(\d+\.\d+\.\d+(?:-(?:ec|rc)\.\d+)?)[^:/]*$/.exec(image ?? '')?.[1];
}

/** A number that grows by one with each OpenShift minor release, in which 5.0 is 4.23. */
export function minorOf(version: string | undefined): number | undefined {
  const match = /^([45])\.(\d+)/.exec(version ?? '');
  return match ? Number(match[2]) + (match[1] === '5' ? 23 : 0) : undefined;
}
