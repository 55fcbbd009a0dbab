import {
  createExtensionPoint,
  type ExtensionPoint,
} from '@backstage/backend-plugin-api';
import type { DiagnosisRule } from './health';
import type { Platform } from './manifests';
import type { PreflightCheck } from './preflight';

/**
 * Lets a backend module add to what the plugin has built in.
 *
 * @public
 */
export interface HostedClustersExtensionPoint {
  /** Offers another platform to profiles. */
  addPlatform(platform: Platform): void;
  /** Runs another check on every request. */
  addPreflightCheck(check: PreflightCheck): void;
  /** Teaches diagnosis another cause. */
  addDiagnosisRule(rule: DiagnosisRule): void;
}

/** @public */
export const hostedClustersExtensionPoint: ExtensionPoint<HostedClustersExtensionPoint> =
  createExtensionPoint<HostedClustersExtensionPoint>({
    id: 'hosted-clusters.extensions',
  });
