import { join } from 'node:path';
import { freePort, isPortFree } from './freePort';
import { recall, store } from './remember';

/** The port that the server in `dir` had last time, or a new one if that is taken. */
export async function rememberedPort(dir: string): Promise<number> {
  const path = join(dir, 'port.json');
  const last = await recall<number>(path);
  if (last && (await isPortFree(last))) {
    return last;
  }
  const port = await freePort();
  await store(path, port);
  return port;
}
