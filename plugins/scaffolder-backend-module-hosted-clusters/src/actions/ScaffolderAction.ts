import type { ScaffolderActionsExtensionPoint } from '@backstage/plugin-scaffolder-node';

/** An action, whatever its inputs and outputs. */
export type ScaffolderAction = Parameters<
  ScaffolderActionsExtensionPoint['addActions']
>[0];
