import { createMockDirectory } from '@backstage/backend-test-utils';
import { parse } from 'yaml';
import { mockApi, refusal, REQUEST } from '../__testUtils__/mockApi';
import { Step } from '../__testUtils__/Step';
import { createRenderAction } from './createRenderAction';

const MANIFESTS = [
  { kind: 'HostedCluster', metadata: { name: 'demo', labels: { a: 'no' } } },
  { kind: 'NodePool', metadata: { name: 'demo' } },
];

const directory = createMockDirectory();
let api;
let render;
beforeEach(() => {
  directory.setContent({ workspace: {} });
  const backend = mockApi();
  api = backend.api;
  api.render.mockResolvedValue({ findings: [], manifests: MANIFESTS });
  render = new Step(createRenderAction(backend.connect), {
    workspacePath: directory.resolve('workspace'),
  });
});

it('writes one file for each object, as Kubernetes would read it', async () => {
  expect(await render.run({ ...REQUEST, targetPath: 'git/demo' })).toEqual({
    files: ['git/demo/hostedcluster-demo.yaml', 'git/demo/nodepool-demo.yaml'],
  });
  const files = directory.content({
    path: 'workspace/git/demo',
    shouldReadAsText: true,
  });
  expect(
    Object.values(files).map(text => parse(text, { version: '1.1' })),
  ).toEqual(MANIFESTS);
  expect(api.render).toHaveBeenCalledWith(REQUEST);
  expect(api.createCluster).not.toHaveBeenCalled();
});

it('leaves the same files when it is entered twice', async () => {
  await render.run(REQUEST);
  const first = directory.content();
  await render.run(REQUEST);
  expect(directory.content()).toEqual(first);
  expect(Object.keys(first.workspace)).toHaveLength(2);
});

it('writes nothing outside the workspace', async () => {
  await expect(
    render.run({ ...REQUEST, targetPath: '../beside' }),
  ).rejects.toThrow(/outside/);
  expect(directory.content()).toEqual({ workspace: {} });
});

it('writes nothing for a request that is refused', async () => {
  api.render.mockRejectedValue(
    refusal(400, 'Refused.', [
      { severity: 'error', field: 'arch', message: 'Not offered.' },
    ]),
  );
  await expect(render.run(REQUEST)).rejects.toThrow('arch: Not offered.');
  expect(directory.content()).toEqual({ workspace: {} });
});

it('takes no pull secret, since its files go to Git', async () => {
  await expect(render.run({ ...REQUEST, pullSecret: '{}' })).rejects.toThrow(
    'pullSecret',
  );
});
