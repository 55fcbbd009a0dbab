import { startApiServer } from 'hosted-clusters-sandbox';
import { createKubeClient } from '../../kube/createKubeClient';

/** One bare API server for a test file. `onStart` is given it, an administrator's client, and the backend's. */
export function useGuest(options, onStart) {
  jest.setTimeout(300_000);
  let server;
  let client;
  beforeAll(async () => {
    server = await startApiServer(options);
    client = createKubeClient(server);
    onStart({ server, admin: server.admin, client });
  });
  afterAll(async () => {
    client?.close();
    await server?.stop();
  });
}
