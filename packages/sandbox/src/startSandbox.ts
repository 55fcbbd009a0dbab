import { setMaxListeners } from 'node:events';
import { copyFile } from 'node:fs/promises';
import { join } from 'node:path';
import { startApiServer } from './apiServer/startApiServer';
import { runControllers } from './controllers/runControllers';
import { guestCrds } from './crds/guestCrds';
import { hubCrds } from './crds/hubCrds';
import { upstreamDir } from './crds/upstreamDir';
import { grantBackend } from './hub/grantBackend';
import { agentObjects, CLUSTERS_NAMESPACE, hubObjects } from './hub/hubObjects';
import { seedOnce } from './hub/seedOnce';
import { kinds } from './kube/kinds';
import { startLightServer } from './light/startLightServer';
import { startOperator } from './operator/startOperator';
import { openStateFolder } from './process/StateFolder';
import { waitFor } from './process/waitFor';
import type { Sandbox, SandboxOptions } from './Sandbox';

type Undo = () => Promise<void> | void;

/**
 * Starts a hub on a real API server, seeded so that the demo's profiles pass
 * preflight, with a stand-in for the HyperShift operator.
 *
 * @example
 * ```ts
 * const sandbox = await startSandbox({ guests: 'light', speed: 100, crds: 'own' });
 * const config = { hostedClusters: { ...sandbox.config, profiles } };
 * ```
 */
export async function startSandbox(
  options: SandboxOptions = {},
): Promise<Sandbox> {
  const undos: Undo[] = [];
  const undoAll = async (): Promise<void> => {
    for (const undo of undos.toReversed()) {
      await undo();
    }
  };
  let stopped: Promise<void> | undefined;
  try {
    const parts = await assemble(options, undo => undos.push(undo));
    return { ...parts, stop: () => (stopped ??= undoAll()) };
  } catch (error) {
    await undoAll();
    throw error;
  }
}

async function assemble(
  options: SandboxOptions,
  onStop: (undo: Undo) => void,
): Promise<Omit<Sandbox, 'stop'>> {
  const { operator = true, speed = 1, access = 'manage' } = options;
  const { crds = upstreamDir() ? 'main' : 'own' } = options;
  const durable = Boolean(options.stateDir && options.demo);
  const folder = await openStateFolder(options.stateDir);
  onStop(folder.release);

  const hub = await startApiServer({
    stateDir: join(folder.path, 'hub'),
    crds: hubCrds(crds),
    durable,
  });
  onStop(hub.stop);
  const { admin, url, caData } = hub;
  const kubeconfigPath = join(folder.path, 'hub.kubeconfig');
  await copyFile(hub.kubeconfigPath, kubeconfigPath);
  const light = await startLightServer({
    stateDir: join(folder.path, 'light'),
  });
  onStop(light.stop);

  await seedOnce(admin, 'hub', [...hubObjects(), ...agentObjects()]);
  const backendToken = await grantBackend(admin, access);

  const abort = new AbortController();
  setMaxListeners(0, abort.signal);
  const loop = {
    signal: abort.signal,
    log:
      options.log ??
      ((line: string) => void process.stderr.write(`sandbox: ${line}\n`)),
  };
  const guestOptions = {
    mode: options.guests ?? 'real',
    dir: join(folder.path, 'guests'),
    crds: guestCrds(crds === 'own' ? 'own' : 'real'),
    durable,
    light,
  };
  onStop(() => abort.abort());
  const guests = operator
    ? await startOperator(admin, { speed, guests: guestOptions }, loop)
    : undefined;
  onStop(() => {
    abort.abort();
    return guests?.stopAll();
  });
  if (operator) {
    runControllers(admin, loop);
  }

  const viewOnly = access === 'view' ? { viewOnly: true } : {};
  return {
    hub,
    backendToken,
    config: {
      hubs: [
        { name: 'sandbox', url, caData, token: backendToken, ...viewOnly },
      ],
      attached: [],
    },
    kubeconfigPath,
    light,
    guest: (name, namespace = CLUSTERS_NAMESPACE) =>
      waitFor(
        async () => {
          const { apiVersion, kind } = kinds.hostedCluster;
          const { metadata } = await admin.get(
            apiVersion,
            kind,
            name,
            namespace,
          );
          const guest = guests?.get(metadata.uid);
          return guest ? { ...guest.endpoint, admin: guest.admin } : false;
        },
        { what: `the guest of ${name}`, timeoutMs: 180_000 },
      ),
  };
}
