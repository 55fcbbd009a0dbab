import type { Endpoint } from 'hosted-clusters-sandbox';
import { Pool } from 'undici';

interface List {
  items: unknown[];
  metadata: { continue?: string };
}

/** The milliseconds to read a hub's HostedClusters and NodePools side by side, in kubectl's pages of 500, keeping nothing. */
export async function listBare(
  { url, caData, token }: Endpoint,
  expected: number,
): Promise<number> {
  const began = performance.now();
  const pool = new Pool(url, { connect: { ca: atob(caData) } });
  let objects = 0;
  await Promise.all(
    ['hostedclusters', 'nodepools'].map(async plural => {
      let next: string | undefined = '';
      do {
        const { body } = await pool.request({
          method: 'GET',
          path: `/apis/hypershift.openshift.io/v1beta1/${plural}?limit=500&continue=${next}`,
          headers: { authorization: `Bearer ${token}` },
        });
        const page = (await body.json()) as List;
        objects += page.items.length;
        next = page.metadata.continue;
      } while (next);
    }),
  );
  const ms = performance.now() - began;
  await pool.close();
  if (objects !== expected) {
    throw new Error(
      `The bare list has ${objects} objects, and there are ${expected}.`,
    );
  }
  return ms;
}
