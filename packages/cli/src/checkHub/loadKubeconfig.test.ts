import path from 'node:path';
import { yaml } from '../__testUtils__/objects';
import { scratch } from '../__testUtils__/scratch';
import { loadKubeconfig } from './loadKubeconfig';

const folderOf = scratch();

it('minds an incomplete context only when it is the one asked for', () => {
  const config = yaml({
    clusters: [{ name: 'hub', cluster: { server: 'https://hub.example.com' } }],
    contexts: [
      { name: 'hub', context: { cluster: 'hub' } },
      { name: 'hbu', context: { cluster: '', namespace: 'clusters' } },
    ],
  });
  const file = path.join(folderOf({ config }), 'config');

  expect(loadKubeconfig(file, 'hub').getCurrentCluster().name).toBe('hub');
  expect(() => loadKubeconfig(file, 'hbu')).toThrow('no usable context "hbu"');
});
