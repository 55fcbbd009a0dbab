/**
 * The decisions of the hosted-clusters plugin as pure functions, and its extension points.
 *
 * @packageDocumentation
 */

export * from './admission';
export * from './bootstrap';
export * from './extensions';
export * from './health';
export * from './manifests';
export * from './objects';
export * from './preflight';
export * from './profiles';
