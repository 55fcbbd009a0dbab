import { stringify } from 'yaml';
import { useFolder } from '../__testUtils__/useFolder';
import { describeOwnHub } from './describeOwnHub';
import { parseStartArguments } from './parseStartArguments';

const folder = useFolder();

const KUBECONFIG = stringify({
  'current-context': 'east',
  contexts: ['east', 'west'].map(name => ({
    name,
    context: { cluster: name },
  })),
  clusters: ['east', 'west'].map(name => ({
    name,
    cluster: { server: `https://${name}.example.com` },
  })),
});

function hubFor(args = [], kubeconfig = KUBECONFIG) {
  const { ownHub, configFiles } = parseStartArguments([
    `--kubeconfig=${folder.write('kubeconfig', kubeconfig)}`,
    ...args,
  ]);
  return describeOwnHub(ownHub, configFiles);
}

it('only views the hub unless asked to manage it', () => {
  expect(hubFor().config).toMatchObject({ context: 'east', viewOnly: true });
  expect(hubFor(['--manage']).config).toMatchObject({ viewOnly: false });
});

it("takes the hub's name from a config file, but neither its way in nor leave to write", () => {
  const hubs = [
    { name: 'prod', url: 'https://a.example.com', viewOnly: false },
  ];
  const file = folder.write(
    'own.yaml',
    stringify({ hostedClusters: { hubs } }),
  );
  expect(hubFor(['--config', file]).config).toEqual({
    name: 'prod',
    kubeconfig: expect.any(String),
    context: 'east',
    viewOnly: true,
  });
});

it('gives each hub a state of its own', () => {
  expect(hubFor(['--context=west']).key).not.toBe(hubFor().key);
});

it('lists the contexts when the one asked for is missing', () => {
  expect(() => hubFor(['--context=north'])).toThrow(
    'no usable context "north"; choose one with --context: east, west.',
  );
});

it('does not quote a kubeconfig that it cannot read', () => {
  expect(() => hubFor([], 'token: hush: [')).toThrow(
    /kubeconfig is not valid YAML; see line 1\.$/,
  );
});
