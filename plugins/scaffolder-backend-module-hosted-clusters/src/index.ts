/**
 * Scaffolder actions for hosted clusters, and the templates that use them.
 *
 * @packageDocumentation
 */

export { actionsAndTemplates as default } from './actionsAndTemplates';
export { scaffolderModuleHostedClusters } from './module';
