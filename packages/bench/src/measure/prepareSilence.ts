import type { Health } from 'backstage-plugin-hosted-clusters-common';
import { startFaultProxy, startLightServer } from 'hosted-clusters-sandbox';
import { API, Backend } from '../backend/Backend';
import { settle } from '../backend/settle';
import { LightHub } from '../fleet/LightHub';
import { makeClusters, reachedThrough } from '../fleet/makeClusters';
import type { Row } from '../report/Row';
import { show } from '../report/statistics';
import type { Run } from '../Run';

const POLL_MS = 500;

/**
 * Sets up a backend with two clusters, of which one can lose its hub and the other its guest. The function that it
 * gives silences both, and waits for about a minute and a half with next to no load.
 */
export async function prepareSilence(run: Run): Promise<() => Promise<Row>> {
  const light = await startLightServer();
  const [first, second] = await makeClusters(light, 2, 0);
  const guestProxy = await startFaultProxy(second.guest);
  const silentHub = new LightHub(light, 'silent', [first]);
  const otherHub = new LightHub(light, 'other', [
    reachedThrough(second, guestProxy),
  ]);
  const hubProxy = await startFaultProxy(silentHub.config);
  const { url, caData } = hubProxy;
  const backend = await Backend.boot(run, {
    hostedClusters: {
      hubs: [{ ...silentHub.config, url, caData }, otherHub.config],
    },
  });
  let slowestView = 0;

  async function secondsUntilStale(id: string): Promise<number> {
    const began = performance.now();
    await backend.until(
      `${id} to be stale`,
      async () => {
        const asked = performance.now();
        const { stale, status } = await backend.read<Health>({
          path: `${API}/clusters/${id}/health`,
        });
        slowestView = Math.max(slowestView, performance.now() - asked);
        return stale && status === 'unknown';
      },
      POLL_MS,
    );
    return (performance.now() - began) / 1000;
  }

  return async () => {
    // Watches that have only just been heard from are the last to be missed.
    await backend.ask('startPlugin');
    await settle(backend, 2, [first.name, second.name]);
    const proxies = [hubProxy, guestProxy];
    proxies.forEach(proxy => proxy.goSilent());
    const [hub, guest] = await Promise.all(
      [first, second].map(({ name }) => secondsUntilStale(name)),
    );
    await backend.stop();
    await Promise.all([...proxies, light].map(server => server.stop()));
    return {
      id: 'silence',
      measure: 'From a connection going silent to stale data',
      result: `${show(hub)} s for a hub, ${show(guest)} s for a guest; the slowest view meanwhile ${show(slowestView)} ms`,
      target: '90 s, and views that answer at once',
      met: Math.max(hub, guest) <= 90 && slowestView < 1_000,
      figures: { hub, guest, slowestView },
    };
  };
}
