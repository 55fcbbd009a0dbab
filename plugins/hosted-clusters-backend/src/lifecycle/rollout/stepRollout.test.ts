import { changeRollout } from './changeRollout';
import { newsOf } from './newsOf';
import { stepRollout } from './stepRollout';

const MINUTE = 60_000;
const FAULT = { cause: 'node-unhealthy', summary: 'A worker is down.' };
const ONE_TO_TWO = {
  days: ['fri'],
  start: '01:00',
  end: '02:00',
  timeZone: 'UTC',
};
const BUSY = { phase: 'updating', status: 'progressing' };
const WELL = {
  phase: 'running',
  status: 'healthy',
  version: '4.20.8',
  faults: [],
};
const SICK = { status: 'degraded', faults: [FAULT] };
const ASLEEP = { phase: 'sleeping', sleeping: true };

/** A rollout over clusters that the test sets, from Friday at midnight. */
function start(clusters, settings = {}) {
  let time = Date.parse('2027-01-01T00:00:00Z');
  const world = Object.fromEntries(
    Object.entries(clusters).map(([id, fields]) => [
      id,
      { ...WELL, kind: 'hosted', owner: 'a', version: '4.20.7', ...fields },
    ]),
  );
  const play = {
    world,
    rollout: {
      id: 'r',
      state: 'running',
      selector: {},
      concurrency: 2,
      ...settings,
      targets: Object.keys(world).map(id => ({
        id,
        hub: 'east',
        owner: 'a',
        version: '4.20.8',
        state: 'waiting',
        told: 'waiting a',
      })),
    },
    set: (id, fields) => Object.assign(world[id], fields),
    states: () => play.rollout.targets.map(({ state }) => state).join(' '),
    ask(change) {
      play.rollout = changeRollout(play.rollout, change, 'ann', new Date(time));
    },
    /** Takes a step a minute, and gives the actions. With `lost`, none reaches the hub. */
    run(minutes = 5, { lost = false } = {}) {
      const taken = [];
      for (let minute = 0; minute < minutes; minute++, time += MINUTE) {
        const { rollout, actions } = stepRollout(play.rollout, observe, {
          now: new Date(time),
          soak: 2 * MINUTE,
          timeout: 180 * MINUTE,
        });
        const targets = rollout.targets.map(target => ({
          ...target,
          told: newsOf(target),
        }));
        for (const [position, action] of lost ? [] : actions) {
          const { id } = targets[position];
          const changed = action === 'change';
          taken.push(`${action} ${id}`);
          if (action === 'release') {
            targets[position].held = undefined;
            world[id].maintenance = undefined;
          } else {
            const until = new Date(time + 1440 * MINUTE).toISOString();
            play.set(id, {
              ...BUSY,
              sleeping: false,
              maintenance: { rollout: 'r', until, changed },
            });
          }
        }
        play.rollout = { ...rollout, targets };
      }
      return taken;
    },
  };
  function observe({ id }) {
    const {
      is,
      faults,
      maintenance,
      isApplied = true,
      lookedAt = Infinity,
      ...cluster
    } = world[id];
    return (
      is ?? {
        cluster,
        faults,
        maintenance,
        isApplied,
        hasLookedSince: since => lookedAt >= since,
      }
    );
  }
  return play;
}

it('goes to one cluster first, then to so many at a time, and completes', () => {
  const play = start({ a: {}, b: {}, c: {}, d: {} });

  expect(play.run()).toEqual(['change a']);
  play.set('a', WELL);
  expect(play.run(2)).toEqual([]);
  expect(play.run()).toEqual(['release a', 'change b', 'change c']);
  play.set('c', WELL);
  expect(play.run()).toEqual(['release c', 'change d']);
  ['b', 'd'].forEach(id => play.set(id, WELL));
  play.run();

  expect([play.rollout.state, play.states()]).toEqual([
    'complete',
    'done done done done',
  ]);
});

it.each([
  ['its guest has yet to get the change', { isApplied: false }],
  [
    'its evidence is from before the end of the soak',
    { lookedAt: new Date('2027-01-01T00:06:00Z') },
  ],
  ['its status is unknown', { status: 'unknown' }],
  ['its hub is lost', { is: 'hub-lost' }],
  ['this replica has yet to look at it', { is: 'untried' }],
])('does not count a cluster as done while %s', (_, fields) => {
  const play = start({ a: {}, b: {} });
  play.run();
  play.set('a', { ...WELL, ...fields });

  expect(play.run(30)).toEqual([]);
  expect(play.states()).toBe('updating waiting');
});

it('goes on although every other step is by a replica that has lost the hub', () => {
  const play = start({ a: {} });
  play.run();
  for (const is of Array(3).fill([undefined, 'hub-lost']).flat()) {
    play.set('a', { ...WELL, is });
    play.run(1);
  }

  expect(play.rollout.state).toBe('complete');
});

it('pauses on a new fault and names it, and the cluster keeps its place until it is healthy or skipped', () => {
  const play = start({ a: {}, b: {}, c: {} });
  play.run();
  play.set('a', SICK);
  play.run();
  expect(play.rollout).toMatchObject({
    state: 'paused',
    message: 'Paused by cluster a: A worker is down. (node-unhealthy)',
    targets: [{ state: 'failed', cause: 'node-unhealthy' }, {}, {}],
  });

  play.ask({ state: 'running' });
  expect(play.run()).toEqual([]);
  expect(play.rollout.state).toBe('running');
  play.ask({ skip: ['a'] });
  expect(play.run()).toEqual(['release a', 'change b']);
});

it('pauses again for a fault that was mended and returns', () => {
  const play = start({ a: {}, b: {} });
  play.run();
  play.set('a', SICK);
  play.run();
  play.set('a', WELL);
  play.ask({ state: 'running' });
  play.run(1);

  play.set('a', SICK);

  expect(play.run()).toEqual([]);
  expect([play.rollout.state, play.states()]).toEqual([
    'paused',
    'failed waiting',
  ]);
});

it('pauses for a cluster that falls ill after it was done, and stays paused when that heals', () => {
  const play = start({ a: {}, b: {}, c: {}, d: {} });
  play.run();
  play.set('a', WELL);
  play.run();
  play.set('a', SICK);
  play.set('b', WELL);
  expect(play.run()).toEqual(['release b']);
  play.set('a', WELL);

  expect(play.run()).toEqual([]);
  expect([play.rollout.state, play.states()]).toEqual([
    'paused',
    'done done updating waiting',
  ]);
});

it('pauses again for a fault that came during a pause, and changes no further cluster first', () => {
  const play = start({ a: {}, b: {} });
  play.run();
  play.set('a', WELL);
  play.ask({ state: 'paused' });
  play.run();
  play.set('a', SICK);
  play.run();
  const { since } = play.rollout.targets[0];
  play.run();
  expect(play.rollout.targets[0]).toMatchObject({ state: 'failed', since });

  play.ask({ state: 'running' });
  expect(play.run()).toEqual([]);
  expect(play.rollout.message).toMatch(/^Paused by cluster a: /);
  play.ask({ state: 'running' });
  play.run();
  expect(play.rollout.state).toBe('running');
});

it('names a second failed cluster once the first is skipped', () => {
  const play = start({ a: {}, b: {}, c: {}, d: {} });
  play.run();
  play.set('a', WELL);
  play.run();
  ['b', 'c'].forEach(id => play.set(id, SICK));
  play.run();

  play.ask({ state: 'running', skip: ['b'] });

  expect(play.run()).toEqual(['release b']);
  expect(play.rollout.message).toMatch(/^Paused by cluster c: /);
});

it('pauses when a cluster takes too long', () => {
  const play = start({ a: {} });
  play.run(185);

  expect(play.rollout.message).toContain('cluster a: It is not done after 3h.');
});

it('starts only in a window, unless it is urgent', () => {
  const clusters = { a: { maintenanceWindow: ONE_TO_TWO } };
  const play = start(clusters);

  expect(play.run(60)).toEqual([]);
  expect(play.run(1)).toEqual(['change a']);
  expect(start(clusters, { urgent: true }).run(1)).toEqual(['change a']);
});

it('does not change a cluster whose window closed while it woke, or while no write got through', () => {
  const play = start({ a: { ...ASLEEP, maintenanceWindow: ONE_TO_TWO } });
  expect(play.run(120)).toEqual(['wake a']);
  play.set('a', { ...WELL, version: '4.20.7' });
  expect(play.run()).toEqual(['release a']);

  const unlucky = start({ a: { maintenanceWindow: ONE_TO_TWO } });
  unlucky.run(120, { lost: true });
  expect(unlucky.run()).toEqual(['release a']);
  expect([play.states(), unlucky.states()]).toEqual(['waiting', 'waiting']);
});

it.each([
  ['is sick at its turn', {}, SICK, 0, 'had a fault before'],
  ['is sick once it is awake', ASLEEP, SICK, 5, 'had a fault before'],
  ['is put to sleep again', ASLEEP, ASLEEP, 5, 'put to sleep again'],
  [
    'is put to sleep after the change',
    {},
    ASLEEP,
    5,
    'its health cannot be confirmed',
  ],
  [
    'has its upgrade withdrawn',
    {},
    { ...WELL, version: '4.20.7' },
    5,
    'withdrawn',
  ],
  ['is deleted', {}, { is: 'gone' }, 5, 'deleted'],
  [
    'is given to an owner whom the selector does not name',
    {},
    { owner: 'b' },
    0,
    'no longer matches',
  ],
])(
  'leaves out a cluster that %s, and takes another as its first',
  (_, before, after, minutes, reason) => {
    const play = start(
      { a: before, b: {}, c: {} },
      { selector: { owner: 'a' } },
    );
    play.run(minutes);
    play.set('a', after);
    play.run();
    // An owner is told before anything else happens, and another cluster goes ahead meanwhile.
    play.set('b', { is: 'gone' });
    play.run();

    expect(play.rollout.targets[0]).toMatchObject({
      state: 'skipped',
      message: expect.stringContaining(reason),
    });
    expect(
      play.rollout.targets.filter(({ state }) => state === 'updating'),
    ).toHaveLength(1);
  },
);

it('tells a new owner before it starts, and waits for another rollout', () => {
  const play = start({
    a: { owner: 'b' },
    b: { maintenance: { rollout: 'other' } },
  });

  expect(play.run(1)).toEqual([]);
  expect(play.run(1)).toEqual(['change a']);
  play.set('a', WELL);
  expect(play.run()).toEqual(['release a']);
});

it('follows a changed cluster to its end after a cancellation, and changes no other', () => {
  const play = start({ a: {}, b: {} });
  play.run();
  play.ask({ state: 'cancelled' });
  expect(play.run()).toEqual([]);
  play.set('a', WELL);

  expect(play.run()).toEqual(['release a']);
  expect([play.rollout.state, play.states()]).toEqual([
    'cancelled',
    'done skipped',
  ]);
  expect(() => play.ask({ state: 'running' })).toThrow('is cancelled');
});
