import { once } from 'node:events';
import { createServer } from 'node:http';
import { mockCredentials, mockServices } from '@backstage/backend-test-utils';
import { connectAsInitiator } from './connectAsInitiator';

const server = createServer();
const user = mockCredentials.user('user:default/developer');

beforeAll(() => once(server.listen(0, '127.0.0.1'), 'listening'));
afterAll(() => {
  server.close();
  server.closeAllConnections();
});

const connect = (signal?) =>
  connectAsInitiator({
    auth: mockServices.auth(),
    discovery: mockServices.discovery.mock({
      getBaseUrl: async () => `http://127.0.0.1:${server.address().port}`,
    }),
  })({ getInitiatorCredentials: async () => user, signal });

it('calls as the user who started the task', async () => {
  const call = connect().getCluster('demo');
  const [request, response] = await once(server, 'request');
  response.end('{}');
  await call;

  expect(request.headers.authorization).toBe(
    mockCredentials.service.header({
      onBehalfOf: user,
      targetPluginId: 'hosted-clusters',
    }),
  );
});

it('drops a call when the task is cancelled', async () => {
  const task = new AbortController();
  const call = connect(task.signal).getCluster('demo');
  await once(server, 'request');
  task.abort();
  await expect(call).rejects.toMatchObject({ name: 'AbortError' });
});
