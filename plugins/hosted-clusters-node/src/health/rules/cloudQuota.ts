import { anyOf, saying } from '../signals/Signal';
import { cloudOf, subjects } from './phrases';
import type { Rule } from './Rule';

const QUOTA =
  /(?<!Request|[Rr]ate|Backoff)LimitExceeded\b|QuotaExceeded|QuotaReached|CountLimitReached|CountExceeded|CountLimitExceeded|TooManyLoadBalancers|TooManyBuckets|QUOTA_EXCEEDED|OverQuota|Quota ('[\w-]{1,80}' )?exceeded|exceeding approved .{0,80}quota|exceeds? .{0,40}\bquota\b(?!:)|quota (limit )?(has been |was |is )?(reached|exhausted|exceeded)|insufficient .{0,30}quota|maximum number of .{1,40} (has been reached|exceeded)/i;
const CAPACITY =
  /Insufficient\w{0,30}Capacity|Capacity(Exceeded|NotAvailable)|UnfulfillableCapacity|exceeds? the available capacity|(not enough|insufficient) (capacity|resources in)|InsufficientFreeAddressesInSubnet|SubnetIsFull|AllocationFailed|Overconstrained\w{0,20}Request|SkuNotAvailable|RESOURCE_POOL_EXHAUSTED|IP_SPACE_EXHAUSTED|No valid host was found|No more IP addresses available/;

export const cloudQuota: Rule = {
  cause: 'cloud-quota',
  find(scene, open) {
    // Registries have quotas too, MetalLB has its own AllocationFailed, and a ResourceQuota is the hub's.
    const fromCloud = open.filter(
      ({ kind, layer, text }) =>
        kind !== 'pull' &&
        layer !== 'release' &&
        !/forbidden: (exceeded|failed) quota|Failed to allocate IP for|(disk|backend) quota|etcdserver/i.test(
          text,
        ),
    );
    const limited = saying(fromCloud, QUOTA);
    const signals = anyOf(limited, saying(fromCloud, CAPACITY));
    if (!signals.length) {
      return undefined;
    }
    const cloud = cloudOf(scene) ?? 'The cloud';
    return {
      signals,
      summary: limited.length
        ? `${cloud} refuses resources for ${subjects(signals)}: a quota of the account is used up.`
        : `${cloud} has no capacity for what ${subjects(signals)} needs.`,
      remedy: limited.length
        ? 'Ask the cloud provider to raise the quoted limit, or free resources in that account and region, or ask for less.'
        : 'Wait for capacity, or use another instance type, zone or subnet.',
      confidence: 'certain',
      fixableBy: 'administrator',
      permanent: limited.length > 0,
    };
  },
};
