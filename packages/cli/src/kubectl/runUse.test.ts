import fs from 'node:fs';
import { join } from 'node:path';
import { parse, parseAllDocuments } from 'yaml';
import { scratch } from '../__testUtils__/scratch';
import { usePretendPortal } from '../signIn/__testUtils__/usePretendPortal';

jest.setTimeout(60_000);
const portal = usePretendPortal(scratch());
beforeEach(() => portal.login());

const THEIRS = `# Mine.
apiVersion: v1
kind: Config
clusters:
- name: work # the real one
  cluster:
    server: https://work.example.com
    insecure-skip-tls-verify: true
users:
- name: me
  user:
    token: 012345678901234567890
contexts:
- name: work
  context: { cluster: work, user: me }
current-context: work
`;

const at = name => join(portal.home, name);
const write = (name, text) => fs.writeFileSync(at(name), text);
const read = name => fs.readFileSync(at(name), 'utf8');
const load = name => parse(read(name), { version: '1.1' });
const use = (line, ...files) =>
  portal.cli(`use ${line}`, { KUBECONFIG: files.map(at).join(':') });

describe('use', () => {
  it('makes a kubeconfig with no token in it', async () => {
    await use('No');
    const config = load('.kube/config');
    expect(config['current-context']).toBe('no');
    expect(config.users[0].user).toEqual({
      exec: expect.objectContaining({
        args: expect.arrayContaining(['credential', 'no', portal.url]),
      }),
    });
  });

  it("has kubectl trust the portal's authority from any shell and folder", async () => {
    await portal.cli('use shop', { NODE_EXTRA_CA_CERTS: 'ca.pem' });
    expect(load('.kube/config').users[0].user.exec.env).toEqual([
      { name: 'NODE_EXTRA_CA_CERTS', value: join(process.cwd(), 'ca.pem') },
    ]);
  });

  it('keeps every other line, a link and its mode, and changes nothing the second time', async () => {
    write('real', THEIRS);
    fs.chmodSync(at('real'), 0o640);
    fs.symlinkSync('real', at('link'));

    await use('shop', 'link');
    write('real', read('real').replace('namespace: default', 'namespace: web'));
    const first = read('real');
    await use('shop', 'link');

    expect(
      THEIRS.split('\n').filter(line => !first.split('\n').includes(line)),
    ).toEqual(['current-context: work']);
    expect(read('real')).toBe(first);
    expect(fs.lstatSync(at('link')).isSymbolicLink()).toBe(true);
    expect(fs.statSync(at('real')).mode.toString(8)).toBe('100640');
  });

  it("leaves the user's context of that name alone, in whichever file it is", async () => {
    write('first', 'clusters: null\ncontexts: []\n');
    write('second', THEIRS);

    const { json } = await use('work --json', 'absent', 'first', 'second');

    expect(json().context).toMatch(/^hosted-clusters\/127.*\/work$/);
    expect(load('first')['current-context']).toBe(json().context);
    expect(read('second')).toBe(THEIRS);
    expect((await use('shop --context work', 'second')).code).toBe(2);
    expect(read('second')).toBe(THEIRS);
  });

  it('keeps the comments of the values that it replaces', async () => {
    const text = `users: []
  # - name: old
  #   user: {token: only-copy}
clusters:
# - name: gone
#   cluster: {server: x}
contexts: # None yet.
  # - name: former
current-context: mine # The other one is production.
`;
    write('config', text);
    await use('shop', 'config');
    expect(read('config').match(/#.*/g)).toEqual(text.match(/#.*/g));
    const { users, clusters, contexts } = load('config');
    expect([...users, ...clusters, ...contexts]).toHaveLength(3);
  });

  it('keeps the namespace that its context has in a later file', async () => {
    await use('shop', 'second');
    write(
      'second',
      read('second').replace('namespace: default', 'namespace: web'),
    );
    write('first', '');
    await use('shop', 'first', 'second');
    expect(load('first').contexts[0].context.namespace).toBe('web');
  });

  it('names the file that it cannot read', async () => {
    write('first', '');
    fs.mkdirSync(at('folder'));
    expect((await use('shop', 'first', 'folder')).stderr).toContain(
      'folder cannot be read',
    );
  });

  it.each(['', '\uFEFF'])(
    'keeps JSON as JSON, and the current context if asked to (%#)',
    async mark => {
      const before = parse(THEIRS.replace(/token: \d+/, 'token: "yes"'));
      write('config', mark + JSON.stringify(before));
      await use('shop --no-switch', 'config');
      const after = JSON.parse(read('config'));
      expect([after.clusters[0], after.users[0]]).toEqual([
        before.clusters[0],
        before.users[0],
      ]);
      expect([after['current-context'], after.contexts.length]).toEqual([
        'work',
        2,
      ]);
    },
  );

  it.each(['users: [', 'kind: Pod', 'just text', 'users: me'])(
    'leaves %j as it is',
    async text => {
      write('config', text);
      expect((await use('shop', 'config')).code).toBe(2);
      expect(read('config')).toBe(text);
      expect(fs.existsSync(at('config.lock'))).toBe(false);
    },
  );

  it.each([
    ['a second document', `${THEIRS}---\n${THEIRS}`, 'one YAML document'],
    ['a third', `${THEIRS}---\n---\nusers: []\n`, 'one YAML document'],
    ['text after an end', `${THEIRS}...\nusers: []\n`, 'one YAML document'],
    ['an empty first document', `---\n---\n${THEIRS}`, 'one YAML document'],
    ['Latin-1', Buffer.from(`# Müller\n${THEIRS}`, 'latin1'), 'UTF-8'],
  ])('refuses a file with %s, and says why', async (_, text, cause) => {
    write('config', text);
    expect(await use('shop', 'config')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(cause),
    });
    expect(fs.readFileSync(at('config'))).toEqual(Buffer.from(text));
  });

  it.each([
    ['---\n', THEIRS, ''],
    ['', THEIRS, '---\n'],
    ['', THEIRS, '---'],
    ['# Top.\n---\n', THEIRS, '# Above.\n---\n# token: old\n'],
    ['', THEIRS, '...\n# Between.\n---\n'],
    ['---\n', '', ''],
  ])('keeps the separators and comments of case %#', async (...parts) => {
    write('config', parts.join(''));
    expect((await use('shop', 'config')).code).toBe(0);
    const lines = read('config').split('\n');
    expect(lines).toEqual(
      expect.arrayContaining(
        `${parts[0]}${parts[2]}`.split('\n').filter(Boolean),
      ),
    );
    expect(parseAllDocuments(read('config'))[0].get('current-context')).toBe(
      'shop',
    );
  });

  it('takes several documents in a file that it only reads', async () => {
    write('first', '');
    write('second', `${THEIRS}---\n${THEIRS}`);
    expect((await use('shop', 'first', 'second')).code).toBe(0);
  });

  it("respects kubectl's lock", async () => {
    write('config', THEIRS);
    write('config.lock', '');
    expect((await use('shop', 'config')).stderr).toContain('Another program');
    expect(read('config')).toBe(THEIRS);
    expect(fs.existsSync(at('config.lock'))).toBe(true);
  });
});

describe('credential', () => {
  const token = async () => (await portal.credential()).json().status.token;

  it('keeps a token until shortly before it expires, and until the next sign-in', async () => {
    const { status } = (await portal.credential()).json();
    const left = Date.parse(status.expirationTimestamp) - Date.now();
    expect(Math.ceil(left / 60_000)).toBe(9);
    expect(await token()).toBe(status.token);

    await portal.login();
    portal.clusterTokenMs = 0;
    expect(new Set([status.token, await token(), await token()]).size).toBe(3);
  });

  it("gives no token for the address of a cluster's earlier namesake", async () => {
    await token();
    expect(
      await portal.cli(
        `credential shop --portal ${portal.url} --server https://old.example.com`,
      ),
    ).toMatchObject({
      code: 2,
      stdout: '',
      stderr: expect.stringContaining('hosted-clusters use shop'),
    });
  });
});
