export type { AdmissionPlugin, EnforcedPlugin } from './AdmissionPlugin';
export { chooseMechanisms, type GuestApis } from './chooseMechanisms';
