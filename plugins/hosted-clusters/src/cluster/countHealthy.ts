import type { Status } from 'backstage-plugin-hosted-clusters-common';
import type { Translate } from '../text/useText';

export function countHealthy(
  items: { status: Status }[],
  t: Translate,
): string {
  return t('operators.summary', {
    healthy: String(items.filter(({ status }) => status === 'healthy').length),
    total: String(items.length),
  });
}
