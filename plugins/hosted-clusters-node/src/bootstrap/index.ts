export {
  bootstrapSecretName,
  readFrozenBootstrap,
  type FrozenBootstrap,
} from './FrozenBootstrap';
export {
  guestSettingsShape,
  profileAdmissionPlugins,
  type GuestSettings,
} from './GuestSettings';
export { planGuest } from './planGuest';
