export { builtInPlatforms } from './builtInPlatforms';
export { findingsForGit, manifestsForGit } from './manifestsForGit';
export { maskManifests } from './maskManifests';
export type { Plan } from './Plan';
export type { Platform, PlatformInput, PlatformOutput } from './Platform';
export type { Reference } from './referencesOf';
