const UNITS = {
  '': 1000n,
  m: 1n,
  k: 10n ** 6n,
  M: 10n ** 9n,
  G: 10n ** 12n,
  T: 10n ** 15n,
  Ki: 1000n << 10n,
  Mi: 1000n << 20n,
  Gi: 1000n << 30n,
  Ti: 1000n << 40n,
};

export const MI = UNITS.Mi;

/** A quantity in thousandths, rounded up. */
export function thousandths(quantity) {
  if (quantity === undefined) {
    return undefined;
  }
  const [, whole, fraction = '', exponent, unit] =
    /^(\d+)(?:\.(\d+))?(?:e(\d+))?(\D*)$/.exec(quantity);
  const scale = 10n ** BigInt(fraction.length);
  const scaled =
    BigInt(whole + fraction) * UNITS[unit] * 10n ** BigInt(exponent ?? 0);
  return (scaled + scale - 1n) / scale;
}

const max = (a, b) => (a > b ? a : b);
const min = (a, b) => (a < b ? a : b);

export function amountsOf({ limits = {}, requests = {} }) {
  return {
    memoryRequest: thousandths(requests.memory ?? limits.memory),
    cpuLimit: thousandths(limits.cpu),
    cpuRequest: thousandths(requests.cpu ?? limits.cpu),
  };
}

/** The ClusterResourceOverride plugin's three steps in exact integers, with no request left above its limit. */
export function override(resources, percentages) {
  const [perGi, cpuShare, memoryShare] = [
    percentages.limitCPUToMemoryPercent,
    percentages.cpuRequestToLimitPercent,
    percentages.memoryRequestToLimitPercent,
  ].map(percent => BigInt(percent ?? 0));
  const written = resources.limits?.memory;
  const memory = thousandths(written);
  let { memoryRequest, cpuLimit, cpuRequest } = amountsOf(resources);

  if (memory && memoryShare) {
    const unit = written.endsWith('i') ? MI : UNITS.M;
    const share = ((memory * memoryShare) / 100n / unit) * unit;
    memoryRequest = min(max(share, MI), memory);
  }
  if (memory && perGi) {
    cpuLimit = max((memory * perGi * 10n) / UNITS.Gi, 1n);
    cpuRequest = min(cpuRequest ?? cpuLimit, cpuLimit);
  }
  if (cpuLimit && cpuShare) {
    cpuRequest = max((cpuLimit * cpuShare) / 100n, 1n);
  }
  return { memoryRequest, cpuLimit, cpuRequest };
}
