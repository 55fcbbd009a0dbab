/**
 * Keeps a catalog entity for each hosted cluster, hub and attached cluster.
 *
 * @packageDocumentation
 */

export { catalogModuleHostedClusters as default } from './module';
