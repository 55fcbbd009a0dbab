import { listNames } from '../objects/describe';
import { anyOf, ofCondition, quote, saying } from '../signals/Signal';
import { hubEditor } from './phrases';
import type { Rule } from './Rule';

const ABSENT =
  /manifest unknown|name unknown|not found|was deleted|has expired|invalid reference|\b404\b|MissingReleaseImages/i;
const FETCHING =
  /release (image|metadata)|image metadata|manifest|failed to (pull|extract)|RetrievePayload/i;

export const releaseUnreachable: Rule = {
  cause: 'release-image-unreachable',
  find(scene, open) {
    const signals = anyOf(
      ofCondition(
        open,
        /^(ValidReleaseImage|ValidReleaseInfo|ClusterVersionReleaseAccepted)$/,
      ).filter(({ text }) => !/cannot use \w+ with OCP/.test(text)),
      saying(
        ofCondition(
          open,
          /^(ValidGeneratedPayload|ReconciliationSucceeded|ValidMachineConfig)$/,
        ),
        FETCHING,
      ).filter(({ text }) => /image|registry/i.test(text)),
    );
    if (!signals.length) {
      return undefined;
    }
    const { hostedCluster, nodePools } = scene;
    const user =
      [hostedCluster, ...nodePools].find(one => one === signals[0].object) ??
      hostedCluster;
    const image = user?.spec?.release?.image;
    const mirrors =
      hostedCluster?.spec?.imageContentSources?.flatMap(
        source => source.mirrors ?? [],
      ) ?? [];
    const absent = ABSENT.test(signals[0].text);
    return {
      signals,
      evidence: user && [
        quote(
          user,
          `spec.release.image: ${image ?? 'not set'}${mirrors.length ? `; mirrors: ${listNames(mirrors)}` : ''}`,
        ),
      ],
      summary: `The release${image ? ` ${image}` : ''} ${absent ? 'is not in its registry, or not all of it is' : 'cannot be fetched from its registry'}.`,
      remedy: absent
        ? 'Correct spec.release.image; a tag needs its architecture, as in 4.20.8-multi. With a mirror, copy the whole release there.'
        : `Check that the ${scene.kind === 'hosted' ? 'hub' : 'cluster'} can resolve and reach that registry, or its mirror.`,
      command: image && `oc adm release info ${image}`,
      confidence: 'certain',
      fixableBy: absent ? hubEditor(scene) : 'administrator',
      permanent: absent,
    };
  },
};
