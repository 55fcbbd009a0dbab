import { createMockDirectory } from '@backstage/backend-test-utils';
import { mockApi, refusal } from '../__testUtils__/mockApi';
import { Step } from '../__testUtils__/Step';
import { createDeployAction } from './createDeployAction';

const folder = createMockDirectory();
const object = (kind, name, rest = '') =>
  `apiVersion: v1\nkind: ${kind}\nmetadata: { name: ${name} }\n${rest}`;
const WEB = {
  apiVersion: 'apps/v1',
  kind: 'Deployment',
  namespace: 'default',
  name: 'web',
};

function setUp(workspace, context = {}) {
  folder.setContent({
    workspace,
    'outside.yaml': object('Secret', 'outside'),
    elsewhere: { 'a.yaml': object('Secret', 'outside') },
  });
  const { api, connect } = mockApi();
  Object.assign(api, {
    applyManifests: jest.fn().mockResolvedValue({ items: [WEB] }),
    getDeploymentProgress: jest.fn(),
  });
  const step = new Step(createDeployAction(connect, 1), {
    workspacePath: folder.resolve('workspace'),
    ...context,
  });
  return {
    api,
    step,
    run: input => step.run({ cluster: 'demo', path: '.', ...input }),
    sent: () => api.applyManifests.mock.calls[0][1].manifests,
  };
}

it('sends every object below a folder, to the cluster that it pinned', async () => {
  const { api, run, sent } = setUp({
    'a.yaml': `---\n${object('ConfigMap', 'a')}---\n# none\n---\n${object('Service', 'b')}`,
    'catalog-info.yaml': 'apiVersion: backstage.io/v1alpha1\nkind: Component',
    'README.md': '# Web',
    '.github': { 'ci.yml': 'on: push' },
    more: {
      'list.json': JSON.stringify({
        kind: 'List',
        items: [{ apiVersion: 'v1', kind: 'Pod', metadata: { name: 'c' } }],
      }),
    },
  });

  const outputs = await run({ manifests: object('Secret', 'd') });

  expect(sent().map(({ metadata }) => metadata.name)).toEqual([...'abcd']);
  expect(api.applyManifests.mock.calls[0][2]).toEqual({ uid: 'uid-1' });
  expect(outputs.objects).toEqual(['Deployment default/web']);
  expect(api.getDeploymentProgress).not.toHaveBeenCalled();
});

it('reads YAML as Kubernetes does', async () => {
  const spec =
    'spec: { mode: 0644, day: 2026-01-02, at: 12:30, ok: yes, own: 0o400, text: "0o400" }';
  const { run, sent } = setUp({ 'a.yaml': object('Pod', 'a', spec) });
  await run();
  expect(sent()[0].spec).toEqual({
    mode: 420,
    day: '2026-01-02',
    at: '12:30',
    ok: true,
    own: 256,
    text: '0o400',
  });
});

it('reads joined files that each have a byte order mark, and a list whose items name no kind', async () => {
  const { run, sent } = setUp({
    'a.yaml': ['a', 'b']
      .map(name => `\uFEFF${object('Pod', name)}`)
      .join('---\n'),
    'b.json': JSON.stringify({
      apiVersion: 'v1',
      kind: 'PodList',
      items: [{ metadata: { name: 'c' } }],
    }),
  });
  await run();
  expect(sent()).toEqual(
    [...'abc'].map(name => ({
      apiVersion: 'v1',
      kind: 'Pod',
      metadata: { name },
    })),
  );
});

describe('an object that is given twice', () => {
  const first = object('ConfigMap', 'a', 'data: { a: b }');

  it('is refused if the two differ', async () => {
    const { api, run } = setUp({
      'a.yaml': first,
      old: { 'a.yaml': object('ConfigMap', 'a, namespace: web') },
    });
    await expect(run({ namespace: 'web' })).rejects.toThrow(
      'ConfigMap a is given twice, and differently: in a.yaml and in old/a.yaml',
    );
    expect(api.applyManifests).not.toHaveBeenCalled();
  });

  it('is sent once if they are the same, and is no namesake of another namespace or group', async () => {
    const { run, sent } = setUp({
      'a.yaml': first,
      'b.yaml': first,
      'c.yaml': object('ConfigMap', 'a, namespace: web'),
      'd.yaml': first.replace('v1', 'example.com/v1'),
    });
    await run();
    expect(sent()).toHaveLength(3);
  });
});

it.each(['args: ["sh",\n  "-c"]', 'note: "one\n  two"'])(
  'says how to indent %j, which kubectl would take',
  async lines => {
    const pod = object('Pod', 'a', `spec:\n  ${lines}`);
    await expect(setUp({ 'a.yaml': pod }).run()).rejects.toThrow(
      'indent them further than its key',
    );
  },
);

it.each(['.', 'e2', 'E482913', '12e4567', '-.', '0x_'])(
  'keeps the unquoted %s as text, as a value and as a key',
  async text => {
    const spec = `spec:\n  path: ${text}\n  ${text}: 1e3`;
    const { run, sent } = setUp({ 'a.yaml': object('Pod', 'a', spec) });
    await run();
    expect(sent()[0].spec).toEqual({ path: text, [text]: 1000 });
  },
);

it.each([
  ['../outside.yaml', {}],
  [folder.resolve('outside.yaml'), {}],
  ['.', { 'a.yaml': ({ symlink }) => symlink('../outside.yaml') }],
  ['k8s', { k8s: ({ symlink }) => symlink('../elsewhere') }],
  ['k8s/a.yaml', { k8s: ({ symlink }) => symlink('../elsewhere') }],
])('reads nothing outside the workspace through %s', async (path, files) => {
  const { api, run } = setUp(files);
  await expect(run({ path })).rejects.toThrow('leads out of');
  expect(api.applyManifests).not.toHaveBeenCalled();
});

it.each([
  [object('Secret', 'a', 'data: { key: "hunter2 }'), 'a.yaml is not valid'],
  [object('Secret', 'a', 'data: { key: *hunter2 }'), 'a.yaml has a YAML alias'],
  ['password: hunter2', 'a.yaml holds something'],
  [
    Buffer.from(`\uFEFF${object('Pod', 'hunter2')}`, 'utf16le'),
    'a.yaml is not saved as UTF-8',
  ],
  [
    Buffer.from(object('Pod', 'hunter2', 'note: é'), 'latin1'),
    'a.yaml is not saved as UTF-8',
  ],
  [
    Array.from({ length: 201 }, (_, i) => object('Pod', `hunter2-${i}`)).join(
      '---\n',
    ),
    'the limit is 200',
  ],
  [
    object('Secret', 'hunter2, namespace: My_NS'),
    'a.yaml has a wrong metadata.namespace',
  ],
  ['# hunter2', 'There is no Kubernetes object'],
  [`# ${'hunter2'.repeat(200_000)}`, 'larger than 1 MB'],
])('names a bad file without quoting it (%#)', async (text, message) => {
  const error = await setUp({ 'a.yaml': text })
    .run()
    .catch(thrown => thrown);
  expect(error.message).toContain(message);
  expect(error.stack).not.toContain('hunter2');
});

it('only reads the files in a dry run', async () => {
  const files = { 'a.yaml': object('Pod', 'a') };
  const { api, run } = setUp(files, { isDryRun: true });
  expect((await run()).summary).toContain('would apply 1 object');
  expect(api.applyManifests).not.toHaveBeenCalled();
});

it('only reads the files in a check, which needs no cluster', async () => {
  const { api, run } = setUp({ 'a.yaml': object('Pod', 'a') });
  expect((await run({ checkOnly: true })).summary).toContain('only a check');
  expect(api.getCluster).not.toHaveBeenCalled();
  expect(api.applyManifests).not.toHaveBeenCalled();
});

describe('waiting', () => {
  const files = { 'a.yaml': object('Pod', 'a') };
  const progressing = { state: 'progressing', message: '0 of 1.' };

  it('outlasts an outage, and logs each state once', async () => {
    const { api, step, run } = setUp(files);
    api.getDeploymentProgress
      .mockResolvedValueOnce(progressing)
      .mockResolvedValueOnce(progressing)
      .mockRejectedValueOnce(refusal(503, 'Away.'))
      .mockResolvedValue({ state: 'complete' });
    await run({ wait: true });
    expect(step.log.slice(1, -1)).toEqual([
      'Waiting for Deployment default/web. 0 of 1.',
      'Waiting for Deployment default/web. Its state is not known. Away.',
      'Deployment default/web is rolled out',
    ]);
  });

  it.each([
    [async () => progressing, 'was not rolled out within 5ms'],
    [async () => ({ state: 'failed', message: 'No.' }), 'has failed'],
    [() => Promise.reject(refusal(403)), 'Refused.'],
  ])('ends in an error (%#)', async (answer, message) => {
    const { api, run } = setUp(files);
    api.getDeploymentProgress.mockImplementation(answer);
    await expect(run({ wait: true, timeout: '5ms' })).rejects.toThrow(message);
  });
});
