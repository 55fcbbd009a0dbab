import type { PreflightFinding } from 'backstage-plugin-hosted-clusters-common';

/** The form field that a finding is about: `proxy` for `proxy.httpProxy`. */
export function fieldOf(finding: PreflightFinding): string {
  return finding.field.split(/[.[]/)[0];
}

/** The fields of an update or delete form that show their own findings. The cluster picker shows the rest. */
export const OWN_IN_UPDATE = ['confirm', 'version', 'workers', 'lifetime'];
