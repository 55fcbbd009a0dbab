import { useScriptedPortal } from '../__testUtils__/useScriptedPortal';

const portal = useScriptedPortal();
const { cli } = portal;
const CREATE = 'create pr-1 --owner team-a --profile dev --json';
const cluster = (phase, more = {}) => ({
  id: 'pr-1',
  uid: 'u1',
  phase,
  status: 'progressing',
  ...more,
});

describe('commands for a portal', () => {
  it('repeat a creation whose answer was lost, with the same key', async () => {
    portal.replies = [
      ['drop'],
      [429, {}, { 'retry-after': '1' }],
      [201, cluster('provisioning')],
    ];
    const env = {
      BACKSTAGE_URL: `${portal.url}/`,
      BACKSTAGE_TOKEN: 'Bearer hunter2\n',
    };
    expect((await cli(CREATE, { env })).json().id).toBe('pr-1');
    expect(portal.requests.map(({ line }) => line)).toEqual(
      Array(3).fill('POST /clusters'),
    );
    expect(portal.requests[0]).toMatchObject({
      authorization: 'Bearer hunter2',
      key: expect.any(String),
    });
    expect(portal.requests[2].key).toBe(portal.requests[0].key);
  });

  it('wait out an old namesake, an outage and stale data', async () => {
    portal.replies = [
      [200, cluster('deleting', { uid: 'u0' })],
      [404],
      [200],
      [201, cluster('provisioning')],
      ...Array(5).fill([502, 'Bad Gateway']),
      [200, cluster('running', { stale: true })],
      [200, cluster('running', { stale: false })],
    ];
    const { code, json, stderr } = await cli(`${CREATE} --wait`);
    expect([code, json().stale]).toEqual([0, false]);
    expect(stderr).toMatch(/pr-1 is deleting.*status 502.*no new data/s);
  });

  const inHours = hours => new Date(Date.now() + hours * 3_600_000);
  const AWAKE = { sleeping: false };
  it.each([
    [
      'ends sooner',
      'running',
      { expiresAt: inHours(2) },
      [{ ...AWAKE, lifetime: '1d' }],
    ],
    ['sleeps', 'sleeping', { sleeping: true }, [AWAKE]],
    ['a rollout may have woken', 'updating', {}, [AWAKE]],
    ['ends later', 'running', { expiresAt: inHours(72) }, [AWAKE]],
    [
      'is protected',
      'running',
      { expiresAt: inHours(2), protected: true },
      [AWAKE],
    ],
    ['has just been made', 'provisioning', { expiresAt: inHours(25) }, []],
    ['is only requested', 'pending', { expiresAt: inHours(2) }, []],
  ])(
    'renew no more than it needs of a cluster that %s',
    async (_, phase, more, changes) => {
      portal.replies = [[200, cluster(phase, more)]];
      expect((await cli(`${CREATE} --lifetime 1d --renew`)).code).toBe(0);
      expect(
        portal.requests.slice(1).map(({ line, body }) => ({ line, body })),
      ).toEqual(
        changes.map(body => ({ line: 'PATCH /clusters/pr-1?uid=u1', body })),
      );
      expect(portal.requests[0].body).not.toHaveProperty('renew');
    },
  );

  it.each([
    'roll-out --sync -l tier=dev --selector team=a',
    'roll-out --sync --hub east --hub west',
    'adopt --profile dev -l tier=dev -l team=a',
    'list -l tier=dev -l team=a',
    'update pr-1 --file a.yaml --file b.yaml',
    `${CREATE} --proxy-bypass .example.com --proxy-bypass=10.0.0.0/8`,
  ])('drop no value of %s', async line => {
    expect(await cli(line)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('can be given only once'),
    });
    expect(portal.requests).toEqual([]);
  });

  it.each([
    'status',
    'delete',
    'sync',
    'approve',
    'kubeconfig',
    'support-bundle',
  ])(
    'take an id with capitals in %s, as create takes a name',
    async command => {
      await cli(`${command} PR-1`);
      expect(portal.requests[0].line).toContain('/clusters/pr-1');
    },
  );

  it('wait for the first worker of a cluster that has just been woken', async () => {
    const woken = readyWorkers => [
      200,
      cluster('running', { workers: 2, readyWorkers }),
    ];
    portal.replies = [woken(0), woken(0), woken(0), woken(1)];
    const { json, stderr } = await cli(`${CREATE} --wait`);
    expect(json().readyWorkers).toBe(1);
    expect(stderr).toContain('No worker is ready');
  });

  it.each([
    ['wants none', { workers: 0, readyWorkers: 0 }],
    ['has no count of them', {}],
  ])('wait for no worker in a cluster that %s', async (_, counts) => {
    portal.replies = [[200, cluster('running', counts)]];
    expect((await cli(`${CREATE} --timeout 3s`)).code).toBe(0);
  });

  it.each([
    ['pipeline', 'is being deleted', ['DELETE /clusters/pr-1?uid=u1']],
    ['user:default/jane', 'by user:default/jane, and was left alone', []],
    [undefined, 'was left alone', []],
  ])(
    "delete only the caller's own cluster if told so, when its creator is %s",
    async (createdBy, sentence, deletions) => {
      portal.replies = [
        [200, cluster('running', { createdBy })],
        [200, { subject: 'pipeline' }],
        [202],
      ];
      expect(await cli('delete pr-1 --if-created-by-me')).toMatchObject({
        code: 0,
        stdout: expect.stringContaining(sentence),
      });
      expect(portal.requests.slice(2).map(({ line }) => line)).toEqual(
        deletions,
      );
    },
  );

  it('give exit code 5 and the last state when the time is up', async () => {
    portal.replies = [
      [
        200,
        cluster('deleting', {
          waitingFor: [{ object: 'Machine m', detail: 'draining' }],
        }),
      ],
    ];
    expect(await cli('delete pr-1 --timeout 3s')).toMatchObject({
      code: 5,
      stderr: expect.stringMatching(/Gave up.*Machine m: draining/s),
    });
  });

  it('read every page of a list, and say which hubs are missing', async () => {
    const page = (id, nextCursor) => [
      200,
      { items: [{ id }], pageInfo: { nextCursor }, unsyncedHubs: ['east'] },
    ];
    portal.replies = [page('a', 'next'), page('b')];
    const { json, stderr } = await cli('list --json');
    expect(json().items).toEqual([{ id: 'a' }, { id: 'b' }]);
    expect(portal.requests[1].line).toContain('cursor=next');
    expect(stderr).toContain('east has not answered');
  });

  it.each([
    ['a redirect', [302, '', { location: '/sign-in' }], 2],
    ['a page', [200, '<html>'], 2],
    ['no answer', ['drop'], 4],
  ])('explain %s without showing the token', async (_, reply, code) => {
    portal.replies = [reply];
    const result = await cli('list');
    expect(result).toMatchObject({
      code,
      stderr: expect.stringContaining('BACKSTAGE_URL'),
    });
    expect(result.stderr).not.toContain('hunter2');
  });

  it.each([
    ['list', { BACKSTAGE_URL: '' }, 'Set BACKSTAGE_URL'],
    ['list', { BACKSTAGE_TOKEN: 'two\nlines' }, 'Set BACKSTAGE_TOKEN'],
    ['create pr-1', {}, '--owner and --profile'],
    [`${CREATE} --timeout 30`, {}, '--timeout: '],
  ])(
    'refuse "%s" with %j before sending anything',
    async (line, env, message) => {
      expect(await cli(line, { env })).toMatchObject({
        code: 2,
        stderr: expect.stringContaining(message),
      });
      expect(portal.requests).toEqual([]);
    },
  );
});
