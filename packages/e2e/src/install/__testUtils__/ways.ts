import { readJson } from './readJson';
import { fromRoot } from 'hosted-clusters-launcher';

/** One kind of Backstage, and how the suite gets into it. docs/install.md lists them. */
export interface Way {
  from: 'tarballs' | 'git' | 'dynamic';
  /** The frontend system; `federated` is the new one, loading dynamic plugins. */
  app?: 'new' | 'legacy' | 'federated';
  /** Leaves out signals, notifications, events and permissions. */
  bare?: boolean;
  /** Adds Backstage's Kubernetes plugin. */
  kubernetes?: boolean;
  /** Backstage 1.54. `held` forces its versions on our packages too, and `locked` has them only in the lockfile. */
  oldest?: 'held' | 'locked';
}

export const WAYS: Record<string, Way> = {
  tarballs: { from: 'tarballs' },
  bare: { from: 'tarballs', app: 'new', bare: true },
  git: { from: 'git', kubernetes: true },
  '1.54': { from: 'tarballs', app: 'new', kubernetes: true, oldest: 'held' },
  legacy: { from: 'tarballs', app: 'legacy', oldest: 'held' },
  mixed: { from: 'tarballs', app: 'new', oldest: 'locked' },
  'developer-hub': {
    from: 'dynamic',
    app: 'federated',
    kubernetes: true,
    oldest: 'held',
  },
};

export const OLDEST_VERSIONS: Record<string, string> = readJson(
  fromRoot('deploy/developer-hub/backstage-1.54.json'),
);
