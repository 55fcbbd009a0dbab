import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { freePort, isPortFree } from './freePort';
import { spawnTethered } from './spawnTethered';
import { openStateFolder } from './StateFolder';
import { waitFor } from './waitFor';

jest.setTimeout(120_000);

describe('spawnTethered', () => {
  let folder;
  let port;
  let listen;
  const listening = () =>
    waitFor(async () => (await fetch(`http://127.0.0.1:${port}`)).ok);

  beforeEach(async () => {
    folder = await openStateFolder();
    port = await freePort();
    listen = [
      '-e',
      `require('http').createServer((_, r) => r.end()).listen(${port}, '127.0.0.1')`,
    ];
  });
  afterEach(() => folder.release());

  it('has ended the program when stop resolves', async () => {
    const program = spawnTethered('node', listen, folder.path);
    await listening();

    await program.stop();
    expect(await isPortFree(port)).toBe(true);
  });

  it('ends the program when its parent is killed', async () => {
    const module = JSON.stringify(require.resolve('./spawnTethered'));
    const args = JSON.stringify(['node', listen, folder.path]);
    const parent = spawn(process.execPath, [
      '-e',
      `require(${module}).spawnTethered(...${args})`,
    ]);
    await listening();

    parent.kill('SIGKILL');
    await expect(waitFor(() => isPortFree(port))).resolves.toBe(true);
  });

  it.each([
    ['no-such-program', [], 'no-such-program is not on PATH'],
    ['sh', ['-c', 'echo bad flag; exit 1'], 'bad flag'],
  ])('says why %s ended', async (command, args, message) => {
    const { ended } = spawnTethered(command, args, folder.path);
    await once(ended, 'abort');

    expect(ended.reason.message).toContain(message);
  });
});
