import { spawnSync } from 'node:child_process';
import { waitFor } from 'hosted-clusters-sandbox';
import { useFolder } from '../__testUtils__/useFolder';
import { spawnGroup } from './spawnGroup';

jest.setTimeout(120_000);

const folder = useFolder();

const isRunning = pid =>
  /^[^Z]/.test(String(spawnSync('ps', ['-o', 'stat=', '-p', pid]).stdout));

async function spawnParent(then) {
  const group = spawnGroup(['sh', '-c', `sleep 600 & echo $!; ${then}`], {
    cwd: folder.path,
    logFile: folder.write('log'),
  });
  return { group, child: await waitFor(() => group.tail() || false) };
}

it("ends a program's children when it is stopped", async () => {
  const { group, child } = await spawnParent('wait');
  expect(isRunning(child)).toBe(true);
  await group.stop();
  await waitFor(() => expect(isRunning(child)).toBe(false));
});

it('ends what a program leaves behind, and gives its exit code', async () => {
  const { group, child } = await spawnParent('exit 3');
  expect(await group.exited).toBe(3);
  await waitFor(() => expect(isRunning(child)).toBe(false));
});
