import { useScriptedPortal } from '../../__testUtils__/useScriptedPortal';

const WEB = {
  id: 'web',
  uid: 'u1',
  phase: 'running',
  status: 'healthy',
  cores: 2,
};
const PROXY = {
  setting: 'proxy',
  detail: 'noProxy is completed.',
  replacesWorkers: true,
};
const LABEL = {
  setting: 'labels',
  detail: 'A label is set.',
  replacesWorkers: false,
};

let plan;
let fleet;
let writes;
const { cli } = useScriptedPortal(request => {
  const line = request.line.replace('/clusters', '');
  if (line.startsWith('GET ?')) {
    return [200, { pageInfo: {}, unsyncedHubs: [], ...fleet }];
  }
  const isPlan = line.includes('/preflight') || request.body.dryRun;
  if (!isPlan && !line.startsWith('GET')) {
    writes.push([line, request.body]);
  }
  if (line.includes('/away')) {
    return [503, { error: { message: 'The hub is down.' } }];
  }
  if (line.includes('/aws')) {
    return [409, { error: { message: 'It is on AWS.' } }];
  }
  return [200, isPlan ? { findings: [], ...plan } : WEB];
});

beforeEach(() => {
  plan = { changes: [LABEL] };
  writes = [];
});

describe.each(['update web --cores 4', 'sync web'])('%s', line => {
  it('shows the cluster and the plan, and replaces workers only when told to', async () => {
    plan = { changes: [PROXY] };
    expect(await cli(line)).toMatchObject({
      code: 3,
      stdout: expect.stringMatching(
        /2 cores.*proxy +replaces workers.*completed/s,
      ),
      stderr: expect.stringContaining('--replace-workers'),
    });
    expect((await cli(`${line} --dry-run --json`)).json().plan.changes).toEqual(
      [PROXY],
    );
    expect(writes).toEqual([]);

    expect((await cli(`${line} --replace-workers`)).code).toBe(0);
    expect(writes).toEqual([
      [expect.stringContaining('uid=u1'), expect.anything()],
    ]);
  });

  it('names the field of a refusal, and spares a namesake', async () => {
    expect((await cli(`${line} --uid u0`)).code).toBe(3);
    plan = {
      findings: [{ severity: 'error', field: 'cores', message: 'Too many.' }],
    };
    expect(await cli(line)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('cores: Too many.'),
    });
    expect(writes).toEqual([]);
  });
});

it.each([
  ['--label a=b --label c-', { labels: 'a=b,c-' }],
  [
    '--pool ml:gpu=1 --pool batch=1-5 --remove-pool old',
    {
      pools: {
        ml: { type: 'gpu', workers: '1' },
        batch: { workers: '1-5' },
        old: null,
      },
    },
  ],
  [
    '--proxy none --ssh-key none --sleep-at none',
    { proxy: null, sshKey: 'none', sleepSchedule: null },
  ],
  [
    '--file - --proxy-bypass .corp',
    { proxy: { username: 'jane', noProxy: '.corp' } },
  ],
  ['--admission -', { admission: 'proxy: {username: jane}' }],
])('update %s sends %j', async (options, change) => {
  await cli(`update web ${options}`, { stdin: 'proxy: {username: jane}' });
  expect(writes).toEqual([['PATCH /web?uid=u1', change]]);
});

it.each([
  ['--pool a=1=2', 'NAME:TYPE=WORKERS'],
  ['--pool a=1 --remove-pool a', 'named twice'],
  ['--pull-secret {"auths":"hunter2"}', '--pull-secret must name a file'],
])('update refuses %s', async (options, message) => {
  const { code, stderr } = await cli(`update web ${options}`);
  expect([code, writes]).toEqual([2, []]);
  expect(stderr).toContain(message);
  expect(stderr).not.toContain('hunter2');
});

describe('adopt', () => {
  const ADOPT = 'adopt --profile dev --owner team-a --json';

  beforeEach(() => {
    fleet = {
      items: [
        { id: 'aws', uid: 'u1' },
        { id: 'bare', uid: 'u2' },
        { id: 'owned', uid: 'u3', owner: 'team-b' },
        { id: 'renamed', uid: 'u4', owner: 'team-b', profile: 'old' },
      ],
    };
  });

  it('goes on after a refusal, and takes no cluster from its team or its profile', async () => {
    plan.findings = [{ severity: 'warning', message: 'Flux manages it.' }];
    const { code, json } = await cli(`${ADOPT} -l env=test`);
    expect([code, json().items[0]]).toEqual([
      3,
      { id: 'aws', state: 'refused', message: 'It is on AWS.' },
    ]);
    expect(json().items[1].message).toContain('Flux manages it.');
    expect(writes).toEqual([
      ['PATCH /bare?uid=u2', { owner: 'team-a', profile: 'dev' }],
      ['PATCH /owned?uid=u3', { owner: 'team-b', profile: 'dev' }],
    ]);
  });

  it('tells an outage from a refusal', async () => {
    fleet.items.push({ id: 'away', uid: 'u5' });
    const { code, json } = await cli(`${ADOPT} -l env=test`);
    expect([code, json().items.at(-1).state]).toEqual([4, 'unanswered']);
  });

  it('writes nothing in a dry run', async () => {
    const { code, json } = await cli(`${ADOPT} --from-profile old --dry-run`);
    expect([code, writes]).toEqual([0, []]);
    expect(json().items).toMatchObject([{ id: 'renamed', state: 'adoptable' }]);
  });

  it.each([
    [[]],
    [['-l', '']],
    [['-l', ',']],
    [['-l', '{}']],
    [['web', '--hub', 'east']],
  ])('refuses the selection %j', async more => {
    expect([(await cli([...ADOPT.split(' '), ...more])).code, writes]).toEqual([
      2,
      [],
    ]);
  });

  it('does not select while a hub is silent', async () => {
    fleet.unsyncedHubs = ['east'];
    expect([(await cli(`${ADOPT} -l env`)).code, writes]).toEqual([4, []]);
  });
});
