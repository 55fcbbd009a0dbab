import type { Overrides } from './AdmissionPlugin';
import type { Expressions } from './podPolicy';
import {
  atLeast,
  atMost,
  bytes,
  CONTAINER_VARIABLES,
  millis,
  REQUESTED_ANNOTATION,
  resourcePatch,
  shareOf,
} from './resourceCel';

type Resource = 'cpu' | 'memory';

const MEASURES = {
  cpu: { amount: millis, step: 1, unit: 'm' },
  memory: { amount: bytes, step: 2 ** 20, unit: 'Mi' },
};

function item(type: string): string {
  return `(params.spec.limits.filter(l, l.type == "${type}") + [dyn({})])[0]`;
}

/** The texts of one item of the LimitRange. Where it is silent, they bound nothing. */
function bounds(
  name: string,
  resource: Resource,
): Record<'min' | 'max' | 'ratio', string> {
  const read = (key: string, otherwise: string): string =>
    `string(variables.${name}.?${key}.?${resource}.orValue("${otherwise}"))`;
  return {
    min: read('min', '0'),
    max: read('max', '1E'),
    ratio: read('maxLimitRequestRatio', '0'),
  };
}

/** The same floating-point steps as LimitRanger's, so that the two agree at the very bound. */
function breaksRatio(limit: string, request: string, ratio: string): string {
  return `(${ratio} > 0 && double(${limit}) / double(${request}) * 1000.0 > double(${ratio}))`;
}

/** Raises the request `r` as far as the Container item needs, and no further than the limit. */
function raised(resource: Resource, request: string, limit: string): string {
  const { amount, step, unit } = MEASURES[resource];
  const { min } = bounds('perContainer', resource);
  const ratio = `variables.${resource}Ratio`;
  return `[${amount(limit)}].map(l, ${breaksRatio('l', amount(request), ratio)}
      ? [int(double(l) * 1000.0 / double(${ratio}) / ${step}.0)]
        .map(n, string(${breaksRatio('l', `n * ${step}`, ratio)} ? n + 1 : n) + "${unit}")[0]
      : ${request})
    .map(r, ${atLeast('r', min)}).map(r, ${atMost('r', limit)})[0]`;
}

/** Bounds of a pod's total. They differ only when init containers run beside sidecars. */
function totals(amounts: string): string {
  const of = (role: string): string =>
    `a.transformList(i, n, variables.roles[i] ${role}, int(n))`;
  const lasting = `[${of('!= "init"')}.sum()]`;
  const init = of('== "init"');
  return `[${amounts}].map(a, {
  "low": (${lasting} + ${init}).max(),
  "high": (${lasting} + ${init}.map(n, n + ${of('== "sidecar"')}.sum())).max()})[0]`;
}

function podFits(resource: Resource): string {
  const { amount } = MEASURES[resource];
  const { min, max, ratio } = bounds('perPod', resource);
  const requests = `variables.${resource}RequestTotal`;
  const limits = `variables.${resource}LimitTotal`;
  return `${requests}.low >= ${amount(min)} && (${limits}.high == 0 || ${limits}.low >= ${amount(min)}) &&
  [${requests}.high, ${limits}.high].max() <= ${amount(max)} &&
  !${breaksRatio(`${limits}.high`, `${requests}.low`, millis(ratio))}`;
}

const cpu = bounds('perContainer', 'cpu');

/**
 * CEL that keeps an overridden pod within one LimitRange, which is `params`. Values that the override changed are
 * clamped to the bounds for containers. If the pod's totals are then out of bounds, or the clamping could break its
 * pod-level resources, it gets what it asked for.
 */
export function limitRangePatch(overrides: Overrides): {
  variables: Expressions;
  patch: string;
} {
  const percent = overrides.cpuRequestToLimitPercent;
  const variables = {
    ...CONTAINER_VARIABLES,
    noted: `object.metadata.annotations["${REQUESTED_ANNOTATION}"].split(" ").map(n, n.split(":"))
  .transformMapEntry(i, n, {n[0]: [n[1], n[2], n[3]]})`,
    requested:
      'variables.containers.transformList(i, c, variables.noted[?string(c.name)].orValue(variables.current[i]))',
    perContainer: item('Container'),
    perPod: item('Pod'),
    cpuRatio: millis(cpu.ratio),
    memoryRatio: millis(bounds('perContainer', 'memory').ratio),
    cpuLimits: `variables.current.transformList(i, c, c[1] == variables.requested[i][1] ? c[1]
  : [${atLeast('c[1]', cpu.min)}].map(l, ${atMost('l', cpu.max)})[0])`,
    cpuRequests: `variables.current.transformList(i, c, variables.cpuLimits[i] == c[1] ? c[2]
  : ${percent ? shareOf(millis('variables.cpuLimits[i]'), percent) : 'c[2]'})`,
    clamped: `variables.current.transformList(i, c, [
  c[0] == variables.requested[i][0] ? c[0] : ${raised('memory', 'c[0]', 'variables.memoryLimits[i]')},
  variables.cpuLimits[i],
  c[1] == variables.requested[i][1] && c[2] == variables.requested[i][2] ? c[2]
    : ${raised('cpu', 'variables.cpuRequests[i]', 'variables.cpuLimits[i]')}])`,
    roles: `variables.containers.transformList(i, c, variables.paths[i].startsWith("/spec/containers/") ? "main"
  : c.?restartPolicy.orValue("") == "Always" ? "sidecar" : "init")`,
    memoryRequestTotal: totals(`variables.clamped.map(c, ${bytes('c[0]')})`),
    memoryLimitTotal: totals(`variables.memoryLimits.map(l, ${bytes('l')})`),
    cpuLimitTotal: totals(`variables.clamped.map(c, ${millis('c[1]')})`),
    cpuRequestTotal: totals(`variables.clamped.map(c, ${millis('c[2]')})`),
    fitted: `(!has(object.spec.resources) || variables.clamped == variables.current) &&
  (!has(variables.perPod.type) || ${podFits('cpu')} &&
  ${podFits('memory')})
  ? variables.clamped : variables.requested`,
  };
  // Not a match condition: a policy that is passed over for one is not run again after another has acted.
  const patch = `!object.metadata.?annotations[?"${REQUESTED_ANNOTATION}"].hasValue() ? [] :
${resourcePatch('variables.fitted')}`;
  return { variables, patch };
}
