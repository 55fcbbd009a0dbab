import { supportedVersionsIn } from '../../objects';
import { releaseVersions } from '../releaseVersions';
import { layersFrom, rank } from '../signals/layers';
import { isFault } from '../signals/readSignals';
import { quote } from '../signals/Signal';
import { minorOf } from '../versions';
import { hubEditor, oc } from './phrases';
import { CHOOSE_A_RELEASE } from './releaseUnsupported';
import type { Rule } from './Rule';

/**
 * Nothing names the release, but the hub does not list it. A cluster goes on running a release that its hub has
 * dropped, so this takes a stalled install, upgrade or reconciliation too, and gives way to any other cause of that.
 */
export const releaseUnlisted: Rule = {
  cause: 'release-version-unsupported',
  find(scene, open) {
    const { hostedCluster, hub, phase } = scene;
    const last =
      phase === 'provisioning' || phase === 'updating'
        ? 'rollout'
        : 'reconciliation';
    const stalled = open.find(
      signal => isFault(signal) && rank(signal.layer) <= rank(last),
    );
    const [list] = hub.all('ConfigMap').filter(({ data }) => data);
    const listed = supportedVersionsIn(list);
    if (!hostedCluster || !stalled || !listed.length) {
      return undefined;
    }
    const { desired } = releaseVersions(hostedCluster);
    const minor = minorOf(desired);
    if (minor === undefined || listed.map(minorOf).includes(minor)) {
      return undefined;
    }
    return {
      signals: [],
      evidence: [
        quote(hostedCluster, `its release is ${desired}`),
        quote(list, `it lists ${listed.join(', ')}`),
        ...stalled.evidence.slice(0, 1),
      ],
      layer: 'rollout',
      reach: layersFrom('release', 'bootstrap'),
      follows: true,
      summary: `The hub's HyperShift operator does not list release ${desired} among those that it supports.`,
      remedy: CHOOSE_A_RELEASE,
      command: oc('get', list, '-o yaml'),
      confidence: 'likely',
      fixableBy: hubEditor(scene),
      permanent: true,
      since: stalled.since,
    };
  },
};
