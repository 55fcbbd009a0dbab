import { parse } from 'yaml';
import { renderKubeconfig } from './renderKubeconfig';

it.each(['shop', 'no', 'on', '1e3', '0x10', 'null'])(
  'keeps the name %s as text for kubectl, which reads YAML 1.1',
  cluster => {
    const kubeconfig = renderKubeconfig({
      cluster,
      server: 'https://api.example:6443',
      account: 'user-a',
      token: 'token',
    });
    expect(parse(kubeconfig, { version: '1.1' })).toMatchObject({
      clusters: [{ name: cluster }],
      contexts: [{ name: cluster, context: { cluster } }],
      'current-context': cluster,
    });
  },
);
