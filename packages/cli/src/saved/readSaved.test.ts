import fs from 'node:fs';
import path from 'node:path';
import { Readable } from 'node:stream';
import { gzipSync } from 'node:zlib';
import { hostedCluster, NOW, operator, yaml } from '../__testUtils__/objects';
import { scratch } from '../__testUtils__/scratch';
import { tarGz } from '../__testUtils__/tarGz';
import { readSaved } from './readSaved';

const folderOf = scratch();
const read = (at, chunks = []) =>
  readSaved([at], { stdin: Readable.from(chunks), now: new Date(NOW) });
const readText = content => read(path.join(folderOf({ in: content }), 'in'));
const names = objects => objects.map(object => object.metadata.name);
const failureOf = promise =>
  promise.then(
    ({ unread }) => unread.join(),
    error => error.message,
  );

const items = [
  operator('dns'),
  operator('ingress', { message: 'café "{[" \\' }),
];
const [dns, ingress] = items;
const list = { apiVersion: 'v1', items, kind: 'List' };
const withoutKind = ({ apiVersion: _a, kind: _k, ...rest }) => rest;
const typedList = of => ({
  apiVersion: dns.apiVersion,
  items: of.map(withoutKind),
  kind: 'ClusterOperatorList',
});
const utf16 = text => Buffer.from(text, 'utf16le');
const pretty = value => JSON.stringify(value, undefined, 2);

describe('one file', () => {
  const forms = {
    'a List': yaml(list),
    'a bare sequence': yaml(items),
    'a typed list whose items have no kind': yaml(typedList(items)),
    'empty documents': `---\n---\n# a note\n${yaml(dns)}...\n---\nnull\n---\n${yaml(ingress)}---\n`,
    'objects appended with no separator': yaml(dns) + yaml(ingress),
    'prompts and fences': `\`\`\`yaml\n[me@host ~]$ oc get co dns -o yaml\n${yaml(dns)}$ oc get co ingress -o yaml\n${yaml(ingress)}[me@host ~]$ \n\`\`\`\n`,
    'unquoted statuses': yaml(list).replaceAll("'True'", 'True'),
    'no-break spaces': yaml(list).replaceAll(' ', '\u00a0'),
    'a paste that lost its first line': yaml(dns, ingress).replace(/.*\n/, ''),
    'kinds as one types them': yaml(list).replaceAll(
      'ClusterOperator',
      'clusteroperator',
    ),
    'unquoted times': yaml(list).replace(/'(2026.*)'/g, '$1'),
    'CRLF and a BOM': `\uFEFF${yaml(dns, ingress).replaceAll('\n', '\r\n')}`,
    'UTF-16LE': utf16(`\uFEFF${yaml(list)}`),
    'UTF-16BE': utf16(`\uFEFF${pretty(list)}`).swap16(),
    JSON: pretty(list),
    'a JSON array': JSON.stringify(items),
    'JSON values in a row': pretty(dns) + pretty(ingress),
    'JSON between prompts': `[me@host ~]$ oc get co -o json\n${pretty(list)}\n[me@host ~]$ `,
    gzip: gzipSync(yaml(list)),
  };

  it.each(Object.entries(forms))(
    'gives the same objects from %s',
    async (_, content) => {
      const plain = await readText(yaml(dns, ingress));
      expect(names(plain.objects)).toEqual(['dns', 'ingress']);
      const same = { objects: plain.objects, unread: [], partials: new Set() };
      expect(await readText(content)).toMatchObject(same);
      const byteByByte = [...Buffer.from(content)].map(byte => Buffer.of(byte));
      expect(await read('-', byteByByte)).toMatchObject(same);
    },
  );

  it('follows aliases and merge keys between items', async () => {
    const { objects } = await readText(
      'kind: List\nitems:\n- &a {apiVersion: v1, kind: Node, metadata: {name: a}}\n- {<<: *a, metadata: {name: b}}\n',
    );
    expect(names(objects)).toEqual(['a', 'b']);
  });

  it.each([
    [
      'YAML',
      `${yaml(dns)}---\nkind: Secret\ndata:\n  a: hunter2\n b: hunter2\n`,
      yaml(dns).split('\n').length + 4,
    ],
    ['an alias', 'kind: Secret\ndata:\n  a: *hunter2\n', 3],
    ['a tag', 'kind: Secret\ndata:\n  a: !hunter2 x\n', 3],
    ['JSON', '{"kind": "Secret",\n"data":\n {"a": hunter2}}', 3],
    [
      'JSON that is cut short',
      '\n{"kind": "Secret",\n"data": {"a": "hunter2',
      3,
    ],
  ])(
    'names the line of broken %s, and quotes nothing',
    async (_, content, line) => {
      const message = await failureOf(readText(content));
      expect(message).toMatch(new RegExp(`/in:${line}: not valid`));
      expect(message).not.toContain('hunter2');
    },
  );

  it.each([
    [
      'an alias bomb',
      [
        'kind: List',
        ...Array.from(
          { length: 30 },
          (_, n) => `a${n}: &a${n} [${n ? `*a${n - 1},`.repeat(9) : 'x'}]`,
        ),
      ].join('\n'),
    ],
    ['an alias to itself', 'kind: List\nitems: &a [*a]'],
    ['deep JSON', `{"items":${'['.repeat(1e5)}${']'.repeat(1e5)}}`],
  ])('refuses %s', async (_, content) => {
    expect(await failureOf(readText(content))).toMatch(
      /aliases or its nesting/,
    );
  });

  it('keeps an object that has lost its name, under a placeholder', async () => {
    const { objects } = await readText(
      yaml(dns, { ...ingress, metadata: undefined }),
    );
    expect(names(objects)).toEqual(['dns', 'OPERATOR']);
  });

  it('remarks on an empty file, as a failed command leaves', async () => {
    expect((await readText('')).remarks).toEqual([
      expect.stringMatching(/Nothing was read from .*in/),
    ]);
  });

  it('keeps the rare among a flood of events and untroubled pods', async () => {
    const of = (kind, name, namespace, more) => ({
      apiVersion: 'v1',
      kind,
      metadata: { name, namespace },
      ...more,
    });
    const running = { status: { phase: 'Running' } };
    const flood = Array.from({ length: 10_500 }, (_, n) => [
      of('Pod', `p${n}`, 'busy', running),
      of('Event', `e${n}`, 'busy', { type: 'Warning', reason: 'Unhealthy' }),
    ]).flat();
    const rare = [
      of('Pod', 'elsewhere', 'calm', running),
      of('Pod', 'pending', 'busy', { status: { phase: 'Pending' } }),
      of('Pod', 'crashing', 'busy', {
        status: { phase: 'Running', containerStatuses: [{ ready: false }] },
      }),
      of('Event', 'refused', 'busy', {
        type: 'Warning',
        reason: 'FailedCreate',
      }),
    ];
    const { objects, remarks } = await readText(
      JSON.stringify([...flood, ...rare]),
    );
    expect(names(objects.slice(20_000))).toEqual(names(rare));
    expect(remarks).toEqual([
      expect.stringContaining('1000 events and untroubled pods'),
    ]);
  });

  it.each([
    ['a', /limit of 32 MiB/],
    ['\n', /1000000 lines/],
    ['---\n', /1000000 lines/],
  ])('refuses %j without end, and does not read on', async (text, limit) => {
    const endless = (function* chunks() {
      for (;;) yield Buffer.alloc(1 << 18, text);
    })();
    expect(await failureOf(read('-', endless))).toMatch(limit);
  });

  it('refuses a file by its size alone', async () => {
    const file = path.join(folderOf({ in: yaml(dns) }), 'in');
    fs.truncateSync(file, 3 * 1024 ** 3);
    expect(await failureOf(read(file))).toMatch(/limit of 2048 MiB/);
  });
});

describe('a list longer than a piece', () => {
  const many = Array.from({ length: 300 }, (_, n) =>
    operator(`op-${n}`, { message: `- a,]}" ${'x'.repeat(10_000)}` }),
  );

  it.each([
    ['YAML', yaml({ ...list, items: many })],
    [
      'YAML with indented items',
      `kind: List\nitems:\n${yaml(many).replace(/^(?=.)/gm, '  ')}`,
    ],
    ['YAML whose kind comes last', yaml(typedList(many))],
    ['JSON whose kind comes last', pretty(typedList(many))],
    ['a JSON array', pretty(many)],
  ])(
    'is read whole from %s, and a late fault has its line',
    async (_, text) => {
      const { objects } = await readText(text);
      expect(names(objects)).toEqual(names(many));
      expect(new Set(objects.map(o => o.kind))).toEqual(
        new Set(['ClusterOperator']),
      );

      const line = text.split('\n').findIndex(l => l.includes('op-280')) + 1;
      const broken = text.replace(/"?op-280/, '@');
      expect(await failureOf(readText(broken))).toContain(
        `/in:${line}: not valid`,
      );
    },
  );
});

describe('a long YAML file', () => {
  it("gives the hub's supported versions, and no other ConfigMap's data", async () => {
    const configMap = (name, data) => ({
      apiVersion: 'v1',
      data,
      kind: 'ConfigMap',
      metadata: { name, namespace: 'hypershift' },
    });
    const versions = { 'supported-versions': '{"versions":["4.20","4.19"]}' };
    const { objects } = await readText(
      yaml({
        ...list,
        items: [
          configMap('bundle', { 'ca.crt': 'MIIDdzCC\n'.repeat(10_000) }),
          configMap('supported-versions', { note: 'private', ...versions }),
        ],
      }),
    );

    expect(objects).toEqual([configMap('supported-versions', versions)]);
  });

  it('gives the objects that its JSON gives', async () => {
    const probe = { httpGet: { path: '/readyz' } };
    const container = {
      name: 'server',
      args: ['--v=2'],
      command: ['server'],
      env: [{ name: 'HTTPS_PROXY', value: 'http://proxy.example.com' }],
      image: 'registry.example.com/server',
      livenessProbe: probe,
      readinessProbe: probe,
      startupProbe: probe,
      securityContext: { runAsUser: 1 },
      volumeMounts: [{ name: 'config' }],
    };
    const pods = Array.from({ length: 4000 }, (_, n) => ({
      apiVersion: 'v1',
      data: { text: 'one\n\ntwo\n' },
      kind: 'Pod',
      metadata: { managedFields: [{ manager: 'kubelet' }], name: `pod-${n}` },
      spec: { containers: [container], nodeName: 'worker-0' },
      status: { phase: 'Pending' },
    }));
    const expected = await readText(JSON.stringify(pods));
    expect(expected.objects).toHaveLength(4000);
    expect(await readText(yaml(...pods))).toMatchObject({
      objects: expected.objects,
      unread: [],
    });
    expect(await readText(yaml({ items: pods }))).toMatchObject({
      objects: expected.objects,
      unread: [],
    });
  });
});

describe('a dump', () => {
  const operators =
    'cluster-scoped-resources/config.openshift.io/clusteroperators';
  const dump = {
    timestamp:
      '2026-01-15 13:00:00.1 +0200 EET m=+0.1\n2026-01-15 13:05:00.9 +0200 EET m=+300.9\n',
    'event-filter.html': '<html>',
    'aggregated-discovery-api.yaml':
      'apiVersion: v2\nkind: APIGroupDiscoveryList\nitems: []\n',
    'namespaces/clusters/hypershift.openshift.io/hostedclusters/guest.yaml':
      yaml(hostedCluster('guest')),
    'namespaces/clusters/core/pods/logs/a.log': yaml(operator('from-a-log')),
    'namespaces/clusters/core/._pods.yaml': Buffer.from([0, 5, 22, 7]),
    [`hostedcluster-guest/${operators}.yaml`]: yaml({
      ...list,
      items: [{ ...dns, metadata: { name: 'dns', resourceVersion: '10' } }],
    }),
    [`hostedcluster-guest/${operators}/dns.yaml`]: yaml(
      operator('dns', { available: 'False', resourceVersion: '9' }),
    ),
    'hostedcluster-guest/worker.nodes.log': 'Jan 15 kubelet: {',
    'external-infra-clusters/nodepool-1/operators.yaml': yaml(
      operator('of-a-third-cluster'),
    ),
    'sent/notes.txt': 'It is some kind: of [outage\nkind: unknown',
    'sent/operator.out': '{"level":"info","kind":"Pod"}\npanic: {',
    'sent/README': 'Sent with the ticket: see {this',
  };
  const under = prefix =>
    Object.fromEntries(
      Object.entries(dump).map(([name, text]) => [prefix + name, text]),
    );

  it.each([
    ['a folder', async () => read(folderOf(dump))],
    [
      'a folder with its own archive',
      async () =>
        read(
          folderOf({ ...dump, 'hypershift-dump.tar.gz': await tarGz(dump) }),
        ),
    ],
    [
      'a folder with nothing but the archive',
      async () =>
        read(folderOf({ 'hypershift-dump.tar.gz': await tarGz(dump) })),
    ],
    ['an archive', async () => readText(await tarGz(under('./')))],
    [
      'an archive on standard input',
      async () => read('-', [await tarGz(dump)]),
    ],
    [
      "an archive whose top folder is named like a guest's",
      async () => readText(await tarGz(under('hostedcluster-dump/'))),
    ],
    [
      'an archive within a must-gather',
      async () =>
        readText(
          await tarGz({
            'must-gather.local.1/image/hypershift-dump.tar.gz':
              await tarGz(dump),
          }),
        ),
    ],
  ])(
    "gives the hub's objects and the guest's newest from %s",
    async (_, reading) => {
      const saved = await reading();
      expect(names(saved.objects)).toEqual(['guest']);
      expect(saved.guests.get('guest')).toMatchObject([
        {
          metadata: { name: 'dns' },
          status: { conditions: [{ status: 'True' }] },
        },
      ]);
      expect(saved).toMatchObject({
        takenAt: new Date('2026-01-15T11:05:00Z'),
        unread: [],
        remarks: [],
        messages: [],
      });
    },
  );

  it('reads a packed folder as it reads the folder', async () => {
    const log = 'E0115 write /var/lib/data: no space left on device\n';
    const packed = await tarGz({ 'case/': '', 'case/etcd.log': log });

    const { messages } = await readText(packed);

    expect(messages).toHaveLength(1);
    expect((await read(folderOf({ 'etcd.log': log }))).messages).toHaveLength(
      1,
    );
  });

  it.each([
    ['co-4.20.8', 1],
    ['clusteroperators.config.openshift.io', 1],
    ['co.text', 1],
    ['co.yaml.bak', 0],
  ])('takes from %s at the top of a folder %i object', async (name, count) => {
    const { objects } = await read(folderOf({ [name]: yaml(dns) }));
    expect(objects).toHaveLength(count);
  });

  it('reads a description in a folder within the folder', async () => {
    const text =
      'Name:         dns\nNamespace:    \nAPI Version:  config.openshift.io/v1\nKind:         ClusterOperator\nStatus:\n  Conditions:\n    Status:  False\n    Type:    Available\n';
    const { objects } = await read(folderOf({ 'more/dns.txt': text }));
    expect(names(objects)).toEqual(['dns']);
  });

  it('reads past broken files, and tells those with objects from strays', async () => {
    const files = {
      'a.yaml': 'kind: Pod\n b: [',
      'b.json': '{"apiVersion":"longhorn.io/v1","kind":"Node","a":\n]',
      'c.yaml': yaml(dns),
    };
    for (const saved of [
      await read(folderOf(files)),
      await readText(await tarGz(files)),
    ]) {
      expect(names(saved.objects)).toEqual(['dns']);
      expect(saved.unread).toEqual([expect.stringContaining('/a.yaml:2: ')]);
      expect(saved.remarks).toEqual([expect.stringContaining('/b.json:2: ')]);
    }
  });

  it.each([
    [
      'config/node/worker-0.json',
      { metadata: { name: 'worker-0' }, status: {} },
    ],
    [
      'cluster-resources/nodes.json',
      [{ metadata: { name: 'worker-0' }, status: {} }],
    ],
    [
      'other/name.json',
      {
        metadata: { name: 'worker-0' },
        status: { nodeInfo: { kubeletVersion: 'v1' } },
      },
    ],
  ])(
    'tells the kind of an object in %s, which has none',
    async (name, content) => {
      const { objects } = await read(folderOf({ [name]: pretty(content) }));
      expect(objects).toMatchObject([
        { kind: 'Node', metadata: { name: 'worker-0' } },
      ]);
    },
  );

  it('does not follow a link in a circle', async () => {
    const folder = folderOf({ 'a.yaml': yaml(dns) });
    fs.symlinkSync(folder, path.join(folder, 'again'));
    expect(names((await read(folder)).objects)).toEqual(['dns']);
  });

  it.each(['../a.yaml', 'x/../../a.log', '/tmp/a.yaml', '..\\a.yaml'])(
    'refuses an archive with the entry %s',
    async name => {
      const archive = await tarGz({
        'ok.yaml': yaml(dns),
        [name]: yaml(ingress),
      });
      expect(await failureOf(readText(archive))).toMatch(
        /leads outside the archive/,
      );
    },
  );

  it('refuses an archive that is cut short', async () => {
    const archive = await tarGz(dump);
    expect(await failureOf(readText(archive.subarray(0, -200)))).toMatch(
      /damaged or cut short/,
    );
  });

  it('refuses archives nested without end', async () => {
    const nested = Array.from({ length: 10 }).reduce(
      inner => gzipSync(inner),
      yaml(dns),
    );
    expect(await failureOf(readText(nested))).toMatch(/nested too deeply/);
  });
});
