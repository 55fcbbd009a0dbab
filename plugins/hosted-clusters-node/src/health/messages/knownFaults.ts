import { admission } from './admission';
import { apis } from './apis';
import { certificates } from './certificates';
import { cloud } from './cloud';
import { configuration } from './configuration';
import { crashes } from './crashes';
import { dns } from './dns';
import { etcd } from './etcd';
import { ignition } from './ignition';
import { images } from './images';
import { ingress } from './ingress';
import { isInText, type KnownFault } from './KnownFault';
import { loadBalancers } from './loadBalancers';
import { machineConfig } from './machineConfig';
import { nodes } from './nodes';
import { operators } from './operators';
import { podNetwork } from './podNetwork';
import { proxy } from './proxy';
import { releases } from './releases';
import { rights } from './rights';
import { scheduling } from './scheduling';
import { storage } from './storage';
import { teardown } from './teardown';
import { tunnel } from './tunnel';

/** The table of known messages, by name. */
export const KNOWN = {
  ...admission,
  ...proxy,
  ...certificates,
  ...rights,
  ...apis,
  ...cloud,
  ...images,
  ...releases,
  ...podNetwork,
  ...loadBalancers,
  ...ignition,
  ...tunnel,
  ...ingress,
  ...machineConfig,
  ...nodes,
  ...scheduling,
  ...operators,
  ...configuration,
  ...teardown,
  ...crashes,
  ...etcd,
  ...storage,
  ...dns,
};

/**
 * Errors wrap each other, as in "failed to pull image: proxyconnect: x509". These are inner ones, and come first in
 * this order. The rest keep the order of their files.
 */
const INNERMOST: KnownFault[] = [
  KNOWN.virtualizationDown,
  KNOWN.webhookDenies,
  KNOWN.webhookDown,
  KNOWN.proxyRefuses,
  KNOWN.wrongArchitecture,
  KNOWN.poolArchitecture,
  KNOWN.networksOverlap,
  KNOWN.wildcardRefused,
  KNOWN.cloudQuota,
  KNOWN.cloudCapacity,
  KNOWN.cloudCredentials,
  KNOWN.ignitionCertificate,
  KNOWN.certificateExpired,
  KNOWN.certificateUntrusted,
  KNOWN.resolverDown,
  KNOWN.etcdNoSpace,
  KNOWN.etcdMemberBroken,
  KNOWN.etcdVolume,
  KNOWN.drainBlocked,
  KNOWN.tunnelDown,
  KNOWN.diskFull,
  KNOWN.imageStoreDamaged,
];

/** A log has these now and then whatever its trouble, or most other faults bring them about, and so they come last. */
const COMMONPLACE: KnownFault[] = [
  KNOWN.rightsMissing,
  KNOWN.apiMissing,
  KNOWN.apiServiceDown,
  KNOWN.typeUnknown,
  KNOWN.specRefused,
  KNOWN.behindProxy,
  KNOWN.imagePull,
  KNOWN.cniNotReady,
  KNOWN.poolDegraded,
  KNOWN.serviceNetworkDown,
  KNOWN.kubeletUnreachable,
  KNOWN.apiUnanswered,
  KNOWN.routerCertificate,
  KNOWN.routeCheckFails,
  KNOWN.certificateRefused,
  KNOWN.nameUnresolved,
  KNOWN.internetUnreachable,
  KNOWN.catalogDown,
  KNOWN.jobFailed,
  KNOWN.objectRefused,
  KNOWN.deletionWaits,
  KNOWN.crashes,
  KNOWN.operatorEnds,
  KNOWN.staticPodMissing,
  KNOWN.upgradeGated,
  KNOWN.apiServerRefuses,
  KNOWN.telemetryUnavailable,
  KNOWN.resolverFails,
];

/** The table in order of precedence: of two faults that one text tells of, the earlier is the cause. */
export const KNOWN_FAULTS: readonly KnownFault[] = [
  ...new Set<KnownFault>([
    ...INNERMOST,
    ...Object.values<KnownFault>(KNOWN).filter(
      fault => !COMMONPLACE.includes(fault),
    ),
    ...COMMONPLACE,
  ]),
].sort((a, b) => Number(a.follows ?? false) - Number(b.follows ?? false));

/** Whether any text, such as a paste, has a known message in it. */
export function mentionsKnownFault(text: string): boolean {
  return KNOWN_FAULTS.some(fault => isInText(fault, text));
}
