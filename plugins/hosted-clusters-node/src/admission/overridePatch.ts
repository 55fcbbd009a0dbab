import type { Overrides } from './AdmissionPlugin';
import type { Expressions } from './podPolicy';
import {
  atLeast,
  atMost,
  bytes,
  CONTAINER_VARIABLES,
  LARGEST,
  millis,
  REQUESTED_ANNOTATION,
  resourcePatch,
  shareOf,
} from './resourceCel';

const GI = 2 ** 30;
const MI = 2 ** 20;
const ANNOTATIONS_LIMIT = 256 * 1024;

/** A limit of 0 means none, and one too large to reckon with is no real pod's. */
function usable(amount: string): string {
  return `${amount} > 0 && ${amount} < ${LARGEST}`;
}

function memoryRequests(percent: number): string {
  return `variables.memoryBytes.transformList(i, b, ${usable('b')}
  ? [variables.memoryLimits[i].endsWith("i")
      ? string(b * ${percent} / ${100 * MI}) + "Mi"
      : string(b * ${percent} / 100000000) + "M"]
    .map(r, ${atLeast('r', '"1Mi"')}).map(r, ${atMost('r', 'variables.memoryLimits[i]')})[0]
  : variables.current[i][0])`;
}

function cpuLimits(percent: number): string {
  const perGi = percent * 10;
  // Whole Gi and the rest apart, or the product would overflow.
  return `variables.memoryBytes.transformList(i, b, ${usable('b')}
  ? string([b / ${GI} * ${perGi} + b % ${GI} * ${perGi} / ${GI}, 1].max()) + "m"
  : variables.current[i][1])`;
}

function cpuRequests(percent: number | undefined): string {
  const asked = 'variables.current[i][2]';
  if (!percent) {
    // A request that was valid under the old limit may be above the new one.
    return `variables.cpuLimits.transformList(i, l, l == variables.current[i][1] || ${asked} == ""
  ? ${asked} : ${atMost(asked, 'l')})`;
  }
  return `variables.cpuLimits.map(l, ${millis('l')}).transformList(i, m, ${usable('m')}
  ? ${shareOf('m', percent)}
  : ${asked})`;
}

function unchanged(at: number): string {
  return `variables.current.map(c, c[${at}])`;
}

/** Pod-level resources bound those of the containers. These say whether a resource's new values stay within them. */
function podLevelChecks(): Expressions {
  const fits = (list: string, resource: string, amount: string): string =>
    `[string(object.spec.?resources.?${list}.?${resource}.orValue(""))].all(p, p == "" || ${amount} <= ${millis('p')})`;
  const total = (texts: string): string =>
    `${texts}.map(r, ${millis('r')}).sum()`;
  // A container without a request is given its limit as one.
  const cpuRequested =
    'variables.cpuRequests.transformList(i, r, r == "" ? variables.cpuLimits[i] : r)';
  return {
    memoryFits: fits('requests', 'memory', total('variables.memoryRequests')),
    cpuFits: `${fits('requests', 'cpu', total(cpuRequested))} &&
  ${fits('limits', 'cpu', `variables.cpuLimits.map(l, ${millis('l')}).max()`)}`,
  };
}

/** CEL that does the ClusterResourceOverride plugin's arithmetic, and notes on the pod what it replaced. */
export function overridePatch(overrides: Overrides): {
  variables: Expressions;
  patch: string;
} {
  const memory = overrides.memoryRequestToLimitPercent;
  const cpuLimit = overrides.limitCPUToMemoryPercent;
  const variables = {
    ...CONTAINER_VARIABLES,
    memoryBytes: `variables.memoryLimits.map(l, ${bytes('l')})`,
    memoryRequests: memory ? memoryRequests(memory) : unchanged(0),
    cpuLimits: cpuLimit ? cpuLimits(cpuLimit) : unchanged(1),
    cpuRequests: cpuRequests(overrides.cpuRequestToLimitPercent),
    ...podLevelChecks(),
    overridden: `variables.current.transformList(i, c, [variables.memoryFits ? variables.memoryRequests[i] : c[0]] +
  (variables.cpuFits ? [variables.cpuLimits[i], variables.cpuRequests[i]] : [c[1], c[2]]))`,
    note: `variables.containers.transformList(i, c, variables.overridden[i] != variables.current[i],
  string(c.name) + ":" + variables.current[i].join(":")).join(" ")`,
    noteFits: `!has(object.metadata.annotations) ||
  object.metadata.annotations.transformList(k, v, size(k) + size(bytes(v))).sum() + size(variables.note)
    <= ${ANNOTATIONS_LIMIT - REQUESTED_ANNOTATION.length}`,
  };
  const patch = `variables.note == "" || !variables.noteFits ? [] :
[has(object.metadata.annotations)
  ? JSONPatch{op: "add", path: "/metadata/annotations/" + jsonpatch.escapeKey("${REQUESTED_ANNOTATION}"), value: variables.note}
  : JSONPatch{op: "add", path: "/metadata/annotations", value: {"${REQUESTED_ANNOTATION}": variables.note}}] +
${resourcePatch('variables.overridden')}`;
  return { variables, patch };
}
