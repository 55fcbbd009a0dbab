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
  ? string([m * ${percent} / 100, 1].max()) + "m"
  : ${asked})`;
}

function unchanged(at: number): string {
  return `variables.current.map(c, c[${at}])`;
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
    overridden:
      'variables.memoryRequests.transformList(i, r, [r, variables.cpuLimits[i], variables.cpuRequests[i]])',
    note: `variables.containers.transformList(i, c, variables.overridden[i] != variables.current[i],
  string(c.name) + ":" + variables.current[i].join(":")).join(" ")`,
    noteFits: `!has(object.metadata.annotations) ||
  object.metadata.annotations.transformList(k, v, size(k) + size(bytes(v))).sum() + size(variables.note)
    <= ${ANNOTATIONS_LIMIT - REQUESTED_ANNOTATION.length}`,
  };
  // Pod-level resources bound the containers' sums, which no override of single containers can be sure to keep.
  const patch = `has(object.spec.resources) || variables.note == "" || !variables.noteFits ? [] :
[has(object.metadata.annotations)
  ? JSONPatch{op: "add", path: "/metadata/annotations/" + jsonpatch.escapeKey("${REQUESTED_ANNOTATION}"), value: variables.note}
  : JSONPatch{op: "add", path: "/metadata/annotations", value: {"${REQUESTED_ANNOTATION}": variables.note}}] +
${resourcePatch('variables.overridden')}`;
  return { variables, patch };
}
