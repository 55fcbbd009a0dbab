import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { spawnTethered, type TetheredProcess } from '../process/spawnTethered';

// Sockets in the state folder: no port to race for, and no unauthenticated
// listener. etcd takes `host:port` as the file's name, relative to its folder.
export const ETCD_URL = 'unix://etcd.sock:0';
const PEER_URL = 'unix://peer.sock:0';

export function startEtcd(dir: string, durable: boolean): TetheredProcess {
  // A killed etcd leaves its sockets, and would not bind over them.
  for (const url of [ETCD_URL, PEER_URL]) {
    rmSync(join(dir, url.replace('unix://', '')), { force: true });
  }
  return spawnTethered(
    'etcd',
    [
      '--data-dir=etcd',
      `--listen-client-urls=${ETCD_URL}`,
      `--advertise-client-urls=${ETCD_URL}`,
      `--listen-peer-urls=${PEER_URL}`,
      `--initial-advertise-peer-urls=${PEER_URL}`,
      `--initial-cluster=default=${PEER_URL}`,
      '--enable-grpc-gateway=false',
      '--logger=zap',
      '--log-level=error',
      `--unsafe-no-fsync=${!durable}`,
    ],
    dir,
  );
}
