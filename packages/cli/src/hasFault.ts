import type { Health } from 'backstage-plugin-hosted-clusters-common';

export const hasFault = (health: Health): boolean =>
  health.findings.some(finding => finding.severity !== 'info');
