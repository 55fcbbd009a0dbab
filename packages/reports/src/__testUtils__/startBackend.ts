import { createBackend } from '@backstage/backend-defaults';
import {
  coreServices,
  createServiceFactory,
} from '@backstage/backend-plugin-api';
import { mockCredentials, mockServices } from '@backstage/backend-test-utils';
import { freePort } from 'hosted-clusters-sandbox';

const userInfo = createServiceFactory({
  service: coreServices.userInfo,
  deps: {},
  factory: () =>
    mockServices.userInfo({ ownershipEntityRefs: ['group:default/team-a'] }),
});

/** The permission backend wants a plugin's token for a user to name the plugin, and the mock's does not. */
const auth = createServiceFactory({
  service: coreServices.auth,
  deps: { plugin: coreServices.pluginMetadata },
  factory({ plugin }) {
    const mock = mockServices.auth({ pluginId: plugin.getId() });
    const forService = mock.getPluginRequestToken.bind(mock);
    const actor = { subject: `plugin:${plugin.getId()}` };
    mock.getPluginRequestToken = async options => {
      const { userEntityRef } = options.onBehalfOf.principal;
      return userEntityRef
        ? { token: mockCredentials.user.token(userEntityRef, { actor }) }
        : forService(options);
    };
    return mock;
  },
});

/** A backend with mock sign-in, whose user is in team-a. `startTestBackend` would listen on every address. */
export async function startBackend(config, features) {
  const port = await freePort();
  const baseUrl = `http://127.0.0.1:${port}`;
  const backend = createBackend();
  const data = {
    ...config,
    backend: {
      baseUrl,
      listen: { host: '127.0.0.1', port },
      database: { client: 'better-sqlite3', connection: ':memory:' },
    },
  };
  for (const feature of [
    mockServices.rootConfig.factory({ data }),
    mockServices.rootLogger.factory({ level: 'none' }),
    auth,
    mockServices.httpAuth.factory(),
    userInfo,
    ...features,
  ]) {
    backend.add(feature);
  }
  await backend.start();
  return { baseUrl, stop: () => backend.stop() };
}
