import { layersFrom, rank } from '../signals/layers';
import { anyOf, saying } from '../signals/Signal';
import type { Rule } from './Rule';

const NO_TUNNEL =
  /No agent available|proxy error from .{1,100} while dialing|konnectivity (\w+ )?proxy|error dialing backend|socks connect|konnectivity-(agent|server)|(proxyconnect) tcp:? (dial tcp )?(127\.0\.0\.1|\[::1\]|localhost)/i;

export const konnectivityDown: Rule = {
  cause: 'konnectivity-down',
  find(_scene, open) {
    const signals = anyOf(
      open.filter(({ layer, role }) => layer === 'tunnel' && !role),
      open.filter(
        ({ side, subject, layer, role }) =>
          !role &&
          side === 'hub' &&
          layer === 'control-plane' &&
          subject.startsWith('konnectivity'),
      ),
      saying(open, NO_TUNNEL).filter(
        ({ layer }) => rank(layer) >= rank('readiness'),
      ),
    );
    if (!signals.length) {
      return undefined;
    }
    return {
      signals,
      layer: 'tunnel',
      reach: ['readiness', ...layersFrom('tunnel')],
      follows: true,
      summary:
        'The konnectivity tunnel from the control plane to the workers is down, so logs, exec, metrics and webhooks fail.',
      remedy:
        "Read the konnectivity-agent pods' logs on a worker, and check that workers can resolve and reach the cluster's Konnectivity endpoint.",
      command: 'oc -n kube-system describe daemonset/konnectivity-agent',
      confidence:
        signals.length > 1 || signals[0].kind === 'condition'
          ? 'certain'
          : 'likely',
      fixableBy: 'administrator',
    };
  },
};
