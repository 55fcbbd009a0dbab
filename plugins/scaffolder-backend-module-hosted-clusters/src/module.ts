import {
  coreServices,
  createBackendModule,
} from '@backstage/backend-plugin-api';
import { scaffolderActionsExtensionPoint } from '@backstage/plugin-scaffolder-node';
import { PLUGIN_ID } from 'backstage-plugin-hosted-clusters-common';
import { createActions } from './actions/createActions';
import { connectAsInitiator } from './backend/connectAsInitiator';

/**
 * The actions `hosted-clusters:cluster:*` alone, for a portal that has templates of its own.
 *
 * @public
 */
export const scaffolderModuleHostedClusters = createBackendModule({
  pluginId: 'scaffolder',
  moduleId: PLUGIN_ID,
  register(env) {
    env.registerInit({
      deps: {
        auth: coreServices.auth,
        discovery: coreServices.discovery,
        scaffolder: scaffolderActionsExtensionPoint,
      },
      async init({ auth, discovery, scaffolder }) {
        const connect = connectAsInitiator({ auth, discovery });
        scaffolder.addActions(...createActions(connect));
      },
    });
  },
});
