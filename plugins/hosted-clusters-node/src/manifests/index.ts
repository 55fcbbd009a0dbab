export { builtInPlatforms } from './builtInPlatforms';
export { findingsForGit, manifestsForGit } from './manifestsForGit';
export { maskManifests, maskProxy } from './maskManifests';
export { mergePatches } from './mergePatches';
export { countedSizeOf } from './platforms/countedSizeOf';
export { instanceSizeOf } from './platforms/instanceSizeOf';
export { PART_SUFFIXES } from './partNames';
export type { Plan } from './Plan';
export type {
  Platform,
  PlatformInput,
  PlatformOutput,
} from '../objects/Platform';
export { referencesOf, type Reference } from './referencesOf';
