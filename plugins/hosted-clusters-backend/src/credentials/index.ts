export {
  createGuestCredentials,
  type GuestCredentials,
} from './createGuestCredentials';
