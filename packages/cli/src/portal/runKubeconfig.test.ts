import fs from 'node:fs';
import { join } from 'node:path';
import { scratch } from '../__testUtils__/scratch';
import { useScriptedPortal } from '../__testUtils__/useScriptedPortal';

const portal = useScriptedPortal();
const newFolder = scratch();
const SHOP = { name: 'shop', cluster: { server: 'https://shop.example.com' } };
const OTHER = { name: 'lab', cluster: { server: 'https://lab.example.com' } };
const account = token => ({ name: 'user-jane-1a2b/shop', user: { token } });
const ISSUED = JSON.stringify({ clusters: [SHOP], users: [account('new')] });

async function writeOver(text) {
  const path = join(newFolder(), 'config');
  fs.writeFileSync(path, text);
  portal.replies = [[200, { kubeconfig: ISSUED }]];
  const { code } = await portal.cli(['kubeconfig', 'shop', '--output', path]);
  return { code, text: fs.readFileSync(path, 'utf8') };
}

it('replaces an earlier kubeconfig of the cluster', async () => {
  const earlier = JSON.stringify({ clusters: [SHOP], users: [account('old')] });
  expect(await writeOver(earlier)).toEqual({ code: 0, text: ISSUED });
});

it.each([
  ['another cluster', [OTHER], [account('old')]],
  ['a second cluster', [SHOP, OTHER], [account('old')]],
  [
    'a second user',
    [SHOP],
    [account('old'), { name: 'spare', user: { token: 'a' } }],
  ],
  [
    'a certificate',
    [SHOP],
    [{ name: 'admin/shop', user: { 'client-key-data': 'a' } }],
  ],
  [
    'a token that renews itself',
    [SHOP],
    [{ name: 'hosted-clusters/portal/shop', user: { exec: {} } }],
  ],
])('leaves a file with %s as it is', async (_, clusters, users) => {
  const text = JSON.stringify({ clusters, users });
  expect(await writeOver(text)).toEqual({ code: 2, text });
});
