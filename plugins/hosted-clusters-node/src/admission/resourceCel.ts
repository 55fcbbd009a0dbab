import type { Expressions } from './podPolicy';

/**
 * The pod annotation that keeps what was asked for, as `container:memoryRequest:cpuLimit:cpuRequest` with spaces
 * between containers.
 */
export const REQUESTED_ANNOTATION = 'hosted-clusters/requested-resources';

/** The values that the override changes. In CEL a container's are a list of texts in this order, "" where absent. */
const FIELDS = [
  ['requests', 'memory'],
  ['limits', 'cpu'],
  ['requests', 'cpu'],
];

/** Below this, a double holds each whole number, and a hundred times it fits an int. It is 4Pi. */
export const LARGEST = 2 ** 52;

const INIT_CONTAINERS = 'object.spec.?initContainers.orValue([])';

function field(container: string, [list, resource]: string[]): string {
  return `string(${container}.?resources.?${list}.?${resource}.orValue(""))`;
}

/** Lists with one item for each init container, and then each container. */
export const CONTAINER_VARIABLES: Expressions = {
  containers: `${INIT_CONTAINERS} + object.spec.containers`,
  paths:
    `${INIT_CONTAINERS}.transformList(i, c, "/spec/initContainers/" + string(i)) + ` +
    'object.spec.containers.transformList(i, c, "/spec/containers/" + string(i))',
  current: `variables.containers.map(c, [${FIELDS.map(each => field('c', each)).join(', ')}])`,
  memoryLimits: `variables.containers.map(c, ${field('c', ['limits', 'memory'])})`,
};

/** `asInteger()` would throw on a quantity such as 1.1Gi, which is no whole number of bytes. */
function amount(text: string, scale: string): string {
  return `(${text} == "" ? 0 : int([quantity(${text}).asApproximateFloat()${scale}, ${LARGEST}.0].min()))`;
}

/** CEL for a quantity's bytes, rounded up as Kubernetes does, up to `LARGEST`. A pod's quantities are in thousandths. */
export function bytes(text: string): string {
  return amount(text, ' + 0.9995');
}

/** CEL for a quantity's thousandths, up to `LARGEST`. */
export function millis(text: string): string {
  return amount(text, ' * 1000.0 + 0.5');
}

/** CEL for a percentage of some millicores, as a quantity of at least 1m. */
export function shareOf(millicores: string, percent: number): string {
  return `string([${millicores} * ${percent} / 100, 1].max()) + "m"`;
}

/** CEL for the smaller of two quantities, compared exactly. */
export function atMost(text: string, ceiling: string): string {
  return `(quantity(${text}).isGreaterThan(quantity(${ceiling})) ? ${ceiling} : ${text})`;
}

/** CEL for the larger of two quantities, compared exactly. */
export function atLeast(text: string, floor: string): string {
  return `(quantity(${text}).isLessThan(quantity(${floor})) ? ${floor} : ${text})`;
}

/**
 * CEL for the patch from `variables.current` to `target`. It is a JSON patch because an apply configuration
 * fails on valid pods, such as one that repeats an environment variable.
 */
export function resourcePatch(target: string): string {
  return FIELDS.map(([list, resource], at) => {
    const path = `variables.paths[i] + "/resources/${list}/${resource}"`;
    return `${target}.transformList(i, t, t[${at}] != variables.current[i][${at}], t[${at}] == ""
  ? JSONPatch{op: "remove", path: ${path}}
  : JSONPatch{op: "add", path: ${path}, value: t[${at}]})`;
  }).join(' +\n');
}
