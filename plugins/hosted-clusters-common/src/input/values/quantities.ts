const QUANTITY =
  /^\+?(\d+(?:\.\d*)?|\.\d+)([KMGTPE]i|[mkMGTPE]|[eE][+-]?\d+)?$/;
const PREFIXES = 'KMGTPE';

function factorOf(suffix: string): number {
  if (suffix === '' || suffix === 'm') {
    return suffix ? 0.001 : 1;
  }
  if (/\d$/.test(suffix)) {
    return 10 ** Number(suffix.slice(1));
  }
  const base = suffix.endsWith('i') ? 1024 : 1000;
  return base ** (PREFIXES.indexOf(suffix[0].toUpperCase()) + 1);
}

/** The value of a quantity exactly as Kubernetes reads it, so `1G` is 10⁹ and `500m` is a half. */
export function quantityToBytes(quantity: string): number | undefined {
  const match = QUANTITY.exec(quantity);
  return match ? Number(match[1]) * factorOf(match[2] ?? '') : undefined;
}

/**
 * A quantity in the largest binary unit that keeps it whole, such as `8Gi` or `1536Mi`. From 1Mi on, it is rounded
 * up to a whole Mi.
 */
export function formatBytes(bytes: number): string {
  const step = bytes >= 2 ** 20 ? 2 ** 20 : 1;
  let amount = Math.ceil(bytes / step) * step;
  let unit = '';
  for (const prefix of PREFIXES) {
    if (amount === 0 || amount % 1024 !== 0) {
      break;
    }
    amount /= 1024;
    unit = `${prefix}i`;
  }
  return `${amount}${unit}`;
}
