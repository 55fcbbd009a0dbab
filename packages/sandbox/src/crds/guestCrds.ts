import { kinds } from '../kube/kinds';
import { conditionColumns, type Crd, shortCrd } from './shortCrd';
import { preferReal, upstreamCrds } from './upstreamCrds';

/**
 * A guest's CRDs: ClusterOperator, ClusterVersion and Console. With `real`,
 * the first two come from `UPSTREAM_DIR`. For OLM's, add `upstreamCrds('guest')`.
 */
export function guestCrds(source: 'own' | 'real' = 'own'): Crd[] {
  const own = [
    shortCrd(kinds.clusterOperator, 'Cluster', {
      shortNames: ['co'],
      columns: {
        Version: '.status.versions[?(@.name=="operator")].version',
        ...conditionColumns('Available', 'Progressing', 'Degraded'),
      },
    }),
    shortCrd(kinds.clusterVersion, 'Cluster', {
      columns: {
        Version: '.status.desired.version',
        ...conditionColumns('Available', 'Progressing'),
      },
    }),
    shortCrd(kinds.console, 'Cluster'),
  ];
  if (source === 'own') {
    return own;
  }
  return preferReal(own, [
    ...upstreamCrds('guest/clusteroperators.yaml'),
    ...upstreamCrds('guest/clusterversions.yaml'),
  ]);
}
