import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { installCrds } from '../crds/installCrds';
import type { Endpoint } from '../kube/Connection';
import { KubeClient } from '../kube/KubeClient';
import type { KubeObject } from '../kube/KubeObject';
import { renderKubeconfig } from '../kube/kubeconfig';
import { rememberedPort } from '../process/rememberedPort';
import type { TetheredProcess } from '../process/spawnTethered';
import { openStateFolder, type StateFolder } from '../process/StateFolder';
import { loadIdentity } from '../tls/loadIdentity';
import { startEtcd } from './startEtcd';
import {
  MUTATING_ADMISSION_POLICY_FLAGS,
  startKubeApiServer,
} from './startKubeApiServer';

export interface ApiServerOptions {
  /** Keeps data, keys and port between runs. Defaults to a temporary folder that `stop` removes. */
  stateDir?: string;
  /** CRDs to install, such as `hubCrds()`, `hubCrds('4.15')` or `guestCrds()`. */
  crds?: KubeObject[];
  /** Serves MutatingAdmissionPolicy, as `v1beta1`. Off by default. */
  mutatingAdmissionPolicy?: boolean;
  /** More flags for kube-apiserver. */
  flags?: string[];
  /** Whether etcd waits for the disk. Off by default: a killed process loses nothing, a power cut may. */
  durable?: boolean;
  /** Abandons the start. */
  signal?: AbortSignal;
}

/** A running API server. `token` is an administrator's. */
export interface ApiServer extends Endpoint {
  /** An administrator's kubeconfig, with the one context `sandbox`. */
  kubeconfigPath: string;
  admin: KubeClient;
  /** Kills kube-apiserver, runs `whileDown`, and starts it on the same port and data. */
  restart(whileDown?: () => Promise<void>): Promise<void>;
  stop(): Promise<void>;
}

/**
 * Starts real `etcd` and `kube-apiserver` from PATH, on loopback. It takes
 * several seconds, so share one per test file and give `beforeAll` a long timeout.
 *
 * No controller runs: nothing collects garbage or finalizes a namespace.
 * `startSandbox` adds that.
 */
export async function startApiServer(
  options: ApiServerOptions = {},
): Promise<ApiServer> {
  const folder = await openStateFolder(options.stateDir);
  const etcd = startEtcd(folder.path, options.durable ?? false);
  try {
    for (let attempt = 1; ; attempt++) {
      try {
        return await serve(folder, etcd, options);
      } catch (error) {
        const lostPortRace = `${error}`.includes('address already in use');
        if (!lostPortRace || attempt === 5) {
          throw error;
        }
      }
    }
  } catch (error) {
    await etcd.stop();
    await folder.release();
    throw error;
  }
}

async function serve(
  folder: StateFolder,
  etcd: TetheredProcess,
  options: ApiServerOptions,
): Promise<ApiServer> {
  const dir = folder.path;
  const identity = await loadIdentity(dir);
  const port = await rememberedPort(dir);
  const endpoint = {
    url: `https://127.0.0.1:${port}`,
    caData: btoa(identity.authority.cert),
    token: identity.secret,
  };
  const kubeconfigPath = join(dir, 'kubeconfig');
  const kubeconfig = renderKubeconfig('sandbox', endpoint, endpoint);
  await writeFile(kubeconfigPath, kubeconfig, { mode: 0o600 });

  const admin = new KubeClient(endpoint);
  const flags = [
    ...(options.mutatingAdmissionPolicy ? MUTATING_ADMISSION_POLICY_FLAGS : []),
    ...(options.flags ?? []),
  ];
  const signal = AbortSignal.any([etcd.ended, options.signal ?? etcd.ended]);
  const launch = { dir, port, identity, flags, admin, signal };
  let server = await startKubeApiServer(launch);
  const halt = async (): Promise<void> => {
    await server.stop();
    admin.close();
  };

  try {
    await installCrds(admin, options.crds ?? []);
  } catch (error) {
    await halt();
    throw error;
  }
  return {
    ...endpoint,
    kubeconfigPath,
    admin,
    async restart(whileDown?: () => Promise<void>): Promise<void> {
      await halt();
      try {
        await whileDown?.();
      } finally {
        server = await startKubeApiServer(launch);
      }
    },
    async stop(): Promise<void> {
      await Promise.all([halt(), etcd.stop()]);
      await folder.release();
    },
  };
}
