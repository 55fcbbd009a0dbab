import { createBackend } from '@backstage/backend-defaults';
import {
  coreServices,
  createServiceFactory,
} from '@backstage/backend-plugin-api';
import { mockServices } from '@backstage/backend-test-utils';
import { PLUGIN_ID } from 'backstage-plugin-hosted-clusters-common';
import { freePort } from 'hosted-clusters-sandbox';
import { CALLERS } from './callers';

const tokenOf = credentials =>
  Object.keys(CALLERS).find(key => CALLERS[key] === credentials) ?? 'service';

/** Other plugins and modules, in a backend of their own. To them, this plugin is what `replica` gives at the time. */
export async function startNeighbours(replica, features, config = {}) {
  const listen = { host: '127.0.0.1', port: await freePort() };
  const baseUrl = `http://${listen.host}:${listen.port}`;
  // Not startTestBackend, which listens on every interface.
  const backend = createBackend();
  [
    ...features,
    mockServices.httpAuth.factory(),
    mockServices.rootLogger.factory({ level: 'none' }),
    mockServices.rootConfig.factory({
      data: { ...config, backend: { baseUrl, listen } },
    }),
    mockServices.discovery.mock({
      getBaseUrl: async id =>
        id === PLUGIN_ID ? replica().url : `${baseUrl}/api/${id}`,
    }).factory,
    createServiceFactory({
      service: coreServices.auth,
      deps: { plugin: coreServices.pluginMetadata },
      factory({ plugin }) {
        const auth = mockServices.auth({ pluginId: plugin.getId() });
        return Object.create(auth, {
          getPluginRequestToken: {
            value: async request =>
              request.targetPluginId === PLUGIN_ID
                ? { token: tokenOf(request.onBehalfOf) }
                : auth.getPluginRequestToken(request),
          },
        });
      },
    }),
  ].forEach(feature => backend.add(feature));
  await backend.start();
  return { baseUrl, stop: () => backend.stop() };
}
