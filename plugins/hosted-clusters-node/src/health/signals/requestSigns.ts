import type { Seen } from '../objects/kinds';
import type { Scene } from '../scene/Scene';
import { isDown } from './nodeSigns';
import { PATIENCE } from './patience';
import { quote, type Sign } from './Signal';

type Request = Seen<'CertificateSigningRequest'>;

const KUBELET = /^system:node:|:node-bootstrapper$|^system:bootstrap:/;

function isOpen({ status }: Request): boolean {
  return !status?.conditions?.length;
}

/** A request stays for a day after its node has gone, or has been given a certificate by a later one. */
function isNeeded(
  request: Request,
  { inside, controlPlane, workers, nodePools, age }: Scene,
): boolean {
  const { username = '', signerName } = request.spec ?? {};
  const nodes = inside.all('Node');
  if (!username.startsWith('system:node:')) {
    const asked = age(request.metadata.creationTimestamp);
    const waiting = controlPlane
      .all('Machine')
      .filter(({ status }) => !status?.nodeRef);
    const isAwaited = waiting.length
      ? waiting.some(({ metadata }) => age(metadata.creationTimestamp) >= asked)
      : !workers.joined || workers.ready < workers.wanted;
    return !nodePools.length || isAwaited || nodes.some(isDown);
  }
  const superseded = inside
    .all('CertificateSigningRequest')
    .some(
      other =>
        !isOpen(other) &&
        other.spec?.username === username &&
        other.spec.signerName === signerName &&
        age(other.metadata.creationTimestamp) <
          age(request.metadata.creationTimestamp),
    );
  return (
    !superseded &&
    (!nodes.length ||
      nodes.some(({ metadata }) => username === `system:node:${metadata.name}`))
  );
}

/** Kubelets' certificate requests that nobody has approved or denied. */
export function requestSigns(scene: Scene): Sign[] {
  return scene.inside
    .all('CertificateSigningRequest')
    .filter(
      request =>
        isOpen(request) &&
        KUBELET.test(request.spec?.username ?? '') &&
        isNeeded(request, scene),
    )
    .map(request => ({
      object: request,
      side: 'inside',
      kind: 'request',
      layer: 'joining',
      subject: request.metadata.name,
      reason: request.spec?.signerName,
      evidence: [
        quote(
          request,
          `Pending: asked for by ${request.spec?.username ?? 'an unnamed user'}, to be signed by ${request.spec?.signerName ?? 'an unnamed signer'}`,
        ),
      ],
      since: request.metadata.creationTimestamp,
      patience: PATIENCE.error,
    }));
}
