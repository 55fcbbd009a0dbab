import { createServer } from 'node:http';
import { run } from '../__testUtils__/run';

// What a real portal answers is tested in packages/e2e. This one plays the network's faults.
let replies;
let requests;
let env;
const server = createServer((request, response) => {
  requests.push({
    line: `${request.method} ${request.url}`,
    headers: request.headers,
  });
  const [status, body = {}, headers = {}] =
    replies.length > 1 ? replies.shift() : replies[0];
  if (status === 'drop') {
    request.socket.destroy();
  } else {
    response
      .writeHead(status, headers)
      .end(typeof body === 'string' ? body : JSON.stringify(body));
  }
});
const cli = (line, more = {}) =>
  run(line.split(' '), { env: { ...env, ...more } });
const CREATE = 'create pr-1 --owner team-a --profile dev --json';
const cluster = (phase, more = {}) => ({
  id: 'pr-1',
  uid: 'u1',
  phase,
  status: 'progressing',
  ...more,
});

beforeAll(async () => {
  await new Promise(listening => server.listen(0, '127.0.0.1', listening));
  env = {
    BACKSTAGE_URL: `http://127.0.0.1:${server.address().port}/`,
    BACKSTAGE_TOKEN: 'Bearer hunter2\n',
  };
});
beforeEach(() => {
  requests = [];
});
afterAll(() => server.close());

describe('commands for a portal', () => {
  it('repeat a creation whose answer was lost, with the same key', async () => {
    replies = [
      ['drop'],
      [429, {}, { 'retry-after': '1' }],
      [201, cluster('provisioning')],
    ];
    expect((await cli(CREATE)).json().id).toBe('pr-1');
    expect(requests.map(({ line }) => line)).toEqual(
      Array(3).fill('POST /api/hosted-clusters/clusters'),
    );
    expect(requests[0].headers).toMatchObject({
      authorization: 'Bearer hunter2',
      'idempotency-key': requests[2].headers['idempotency-key'],
    });
  });

  it('wait out an old namesake, an outage and stale data', async () => {
    replies = [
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

  it('give exit code 5 and the last state when the time is up', async () => {
    replies = [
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
    replies = [page('a', 'next'), page('b')];
    const { json, stderr } = await cli('list --json');
    expect(json().items).toEqual([{ id: 'a' }, { id: 'b' }]);
    expect(requests[1].line).toContain('cursor=next');
    expect(stderr).toContain('east has not answered');
  });

  it.each([
    ['a redirect', [302, '', { location: '/sign-in' }], 2],
    ['a page', [200, '<html>'], 2],
    ['no answer', ['drop'], 4],
  ])('explain %s without showing the token', async (_, reply, code) => {
    replies = [reply];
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
    async (line, more, message) => {
      expect(await cli(line, more)).toMatchObject({
        code: 2,
        stderr: expect.stringContaining(message),
      });
      expect(requests).toEqual([]);
    },
  );
});
