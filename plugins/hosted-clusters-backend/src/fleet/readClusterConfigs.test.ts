import { ConfigReader } from '@backstage/config';
import { readClusterConfigs } from './readClusterConfigs';

const hub = { name: 'east', url: 'https://api.example.com:6443', token: 't' };
const read = hostedClusters =>
  readClusterConfigs(new ConfigReader({ hostedClusters }));

describe('readClusterConfigs', () => {
  it('needs no cluster', () => {
    expect(read({})).toEqual({ hubs: [], attached: [] });
  });

  it('takes numbers and flags as an environment variable gives them', () => {
    const { hubs } = read({
      hubs: [
        { ...hub, maxClusters: '80', viewOnly: ' Yes', owner: 'Platform' },
      ],
    });

    expect(hubs[0]).toMatchObject({
      maxClusters: 80,
      viewOnly: true,
      owner: 'group:default/platform',
      operatorNamespace: 'hypershift',
    });
  });

  it.each([
    [{ hubs: [{ ...hub, name: 'East Coast' }] }, 'hubs[0].name'],
    [{ hubs: [{ ...hub, maxClusters: 'many' }] }, 'hubs[0].maxClusters'],
    [{ hubs: [hub, { name: 'west' }] }, 'hubs[1]'],
    [{ hubs: [hub], attached: [hub] }, 'attached[0].name'],
    [{ attached: [{ ...hub, viewOnly: true }] }, 'attached[0]'],
  ])('names the path of what is wrong in %j', (config, path) => {
    expect(() => read(config)).toThrow(`hostedClusters.${path}`);
  });
});
