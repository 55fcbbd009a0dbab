import { groupPath, type KubeClient } from '../kube/KubeClient';
import type { KubeObject } from '../kube/KubeObject';
import { waitFor } from '../process/waitFor';
import type { Crd } from './shortCrd';

/** Applies CRDs, and waits until discovery lists each. Of two with one name, the later wins. */
export async function installCrds(
  client: KubeClient,
  crds: KubeObject[],
): Promise<void> {
  const byName = new Map(crds.map(crd => [crd.metadata.name, crd as Crd]));
  await Promise.all(
    [...byName.values()].map(async crd => {
      await client.apply(crd);
      await waitFor(() => isServed(client, crd), {
        what: `${crd.metadata.name} to be served`,
        intervalMs: 50,
      });
    }),
  );
}

async function isServed(client: KubeClient, { spec }: Crd): Promise<boolean> {
  const version = spec?.versions.findLast(({ served }) => served);
  if (!spec || !version) {
    return true;
  }
  const apiVersion = `${spec.group}/${version.name}`;
  const { plural } = spec.names;
  await client.request('GET', `${groupPath(apiVersion)}/${plural}?limit=1`);
  const resources = await client.discover(apiVersion);
  return resources.some(({ name }) => name === plural);
}
