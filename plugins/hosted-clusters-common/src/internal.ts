// For this suite's own packages, which are released with it. It is no API: any release may change it.

export * from './input';
export { hasUid } from './hasUid';
export { replacesWorkers } from './replacesWorkers';
export { whyNeverCreated } from './whyNeverCreated';
export { shell } from './shell';
export { APPLY_LIMITS } from './applyLimits';
export { manifestSchema, namespaceSchema } from './manifestSchema';
export { parseKubernetesYaml } from './parseKubernetesYaml';
export { formatTime } from './formatTime';
export { withShortRefs } from './withShortRefs';
export { DELEGATION_HEADER } from './delegation';
export { checkCron, cronOf } from './cron';
export { formatWindow, isWindowOpen } from './maintenanceWindow';
