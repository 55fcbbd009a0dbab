import { createInterface } from 'node:readline';

/** Opens a watch and gathers its events. */
export async function openWatch(client, path, query = {}) {
  const search = new URLSearchParams({ watch: 'true', ...query });
  const response = await client.stream('GET', `${path}?${search}`);
  const watch = { events: [], isOpen: true };
  createInterface({ input: response })
    .on('line', line => watch.events.push(JSON.parse(line)))
    .on('error', () => {});
  response.on('close', () => (watch.isOpen = false));
  return watch;
}

export function configMap(name, labels = {}) {
  return {
    apiVersion: 'v1',
    kind: 'ConfigMap',
    metadata: { name, namespace: 'default', labels },
  };
}
