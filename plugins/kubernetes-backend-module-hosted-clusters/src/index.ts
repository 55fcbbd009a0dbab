/**
 * Offers running hosted clusters to Backstage's Kubernetes plugin.
 *
 * @packageDocumentation
 */

export { kubernetesModuleHostedClusters as default } from './module';
