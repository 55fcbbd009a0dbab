import { useFolder } from '../__testUtils__/useFolder';
import { claimStateDir, OWN_HUBS } from './claimStateDir';

const folder = useFolder();
const claimAndRelease = async reset =>
  (await claimStateDir(folder.path, reset))();

it("keeps its state until a reset, which spares that of the user's own hubs", async () => {
  await claimAndRelease(false);
  folder.write('database/catalog.sqlite');
  folder.write(`${OWN_HUBS}/1/database`);

  await claimAndRelease(false);
  expect(folder.list()).toEqual(['database', OWN_HUBS]);
  await claimAndRelease(true);
  expect(folder.list()).toEqual([OWN_HUBS]);
});

it('neither takes nor resets a folder with other files', async () => {
  folder.write('thesis.tex');
  await expect(claimAndRelease(true)).rejects.toThrow('holds other files');
  expect(folder.list()).toEqual(['thesis.tex']);
});
