import { observe } from './observe';

const MINUTE = 60_000;
const fault = {
  cause: 'node-unhealthy',
  severity: 'error',
  fixableBy: 'owner',
  summary: 'A worker is down.',
  remedy: 'Replace it.',
};
const HEALTHY = { status: 'healthy', findings: [] };
const BROKEN = {
  status: 'degraded',
  findings: [fault, { ...fault, summary: 'Another is too.' }],
};

/** Observes one state a minute, and gives the event types, the notices' titles and what was said of the status. */
function play(states, step = MINUTE) {
  let previous;
  const entries = states.flatMap((state, minute) => {
    const {
      phase = 'running',
      isNews = true,
      looked = true,
      ...health
    } = state;
    const cluster = { id: 'web', name: 'web', phase, status: health.status };
    const result = observe(
      previous,
      { cluster, health },
      {
        now: new Date(minute * step),
        notifyAfter: 3 * MINUTE,
        isNews,
        hasLookedSince: () => looked,
      },
    );
    previous = JSON.parse(JSON.stringify(result.next));
    return result.entries;
  });
  return {
    events: entries.flatMap(entry => entry.event?.type ?? []),
    notices: entries.flatMap(entry => entry.notice?.title ?? []),
    statuses: entries.flatMap(({ event }) =>
      event?.type === 'status' ? event.message : [],
    ),
  };
}

const times = (count, state) => Array(count).fill(state);

it('says that a cluster is ready when it was seen provisioning, and not when it is first seen running', () => {
  expect(
    play([{ ...HEALTHY, phase: 'provisioning' }, HEALTHY, HEALTHY]).notices,
  ).toEqual(['Cluster web is ready']);
  expect(
    play([HEALTHY, { ...HEALTHY, phase: 'updating' }, HEALTHY]),
  ).toMatchObject({
    events: ['phase', 'phase', 'phase'],
    notices: [],
  });
});

it('records a short fault, and tells nobody', () => {
  expect(play([HEALTHY, BROKEN, ...times(6, HEALTHY)])).toMatchObject({
    events: ['phase', 'status', 'finding-opened', 'status', 'finding-closed'],
    notices: [],
  });
});

it('tells of a fault that lasts and of its end once each, however it flaps', () => {
  const flap = [HEALTHY, HEALTHY, ...times(4, BROKEN)];

  expect(
    play([...times(4, BROKEN), ...flap, ...flap, ...times(9, HEALTHY)]).notices,
  ).toEqual([
    'Cluster web needs attention',
    'A fault on cluster web has cleared',
  ]);
});

it.each([
  [
    'stale',
    {
      status: 'unknown',
      stale: true,
      findings: [{ ...fault, cause: 'unknown' }],
    },
  ],
  ['out of sight', { status: 'unknown', findings: [] }],
  ['seen without fresh evidence', { ...HEALTHY, looked: false }],
])('does not take a fault for cleared while the cluster is %s', (_, unseen) => {
  const { events, notices } = play([
    ...times(4, BROKEN),
    ...times(9, unseen),
    BROKEN,
  ]);

  expect(events.filter(type => type.startsWith('finding'))).toEqual([
    'finding-opened',
  ]);
  expect(notices).toEqual(['Cluster web needs attention']);
});

it.each([
  ['is stale', { status: 'unknown', findings: [], stale: true }, 'updating'],
  ['does not know yet that it is behind', HEALTHY, 'provisioning'],
])('takes no phase from a replica that %s', (_, health, phase) => {
  const { events } = play([HEALTHY, { ...health, phase }, HEALTHY]);

  expect(events.filter(type => type === 'phase')).toHaveLength(1);
});

describe.each([
  ['its hub', {}],
  ['its guest', { onlyGuestIsStale: true }],
])('when one replica loses contact with %s', (_, more) => {
  const lost = { status: 'unknown', stale: true, findings: [], ...more };
  const [stillLost, stillWell] = [lost, HEALTHY].map(state => ({
    ...state,
    isNews: false,
  }));
  const story = states => play([HEALTHY, lost, ...states], 10_000).statuses;
  const LOST =
    'Its status is unknown to a backend of the portal that has lost contact.';

  it('lets one that goes on seeing the cluster put that right, once', () => {
    expect(story(times(30, [stillLost, stillWell]).flat())).toEqual([
      LOST,
      'Its status is healthy, as another backend of the portal can see.',
    ]);
  });

  it('takes no correction from one that is only slower to notice', () => {
    expect(
      story([...times(9, stillWell), lost, ...times(30, stillLost)]),
    ).toEqual([LOST]);
  });
});

it('lets two replicas that disagree each have their say once', () => {
  const again = [BROKEN, HEALTHY].map(state => ({ ...state, isNews: false }));

  expect(play([BROKEN, HEALTHY, again[1], ...again, ...again]).events).toEqual([
    'phase',
    'finding-opened',
    'status',
    'finding-closed',
  ]);
});

it('never takes a cluster back from deleting', () => {
  const deleting = { ...HEALTHY, phase: 'deleting' };

  expect(play([deleting, HEALTHY, deleting]).events).toEqual(['phase']);
});

it('lets a replica that misses a finding close it, while the one that sees it has nothing new', () => {
  const again = [BROKEN, HEALTHY].map(state => ({ ...state, isNews: false }));

  expect(
    play([BROKEN, HEALTHY, ...times(100, again).flat()], 2_000),
  ).toMatchObject({
    events: ['phase', 'finding-opened', 'status', 'finding-closed'],
    notices: [],
  });
});

it('tells of a guest that has gone silent, as its hub is still heard', () => {
  const silent = {
    ...BROKEN,
    status: 'unknown',
    stale: true,
    onlyGuestIsStale: true,
  };

  expect(play(times(5, silent)).notices).toEqual([
    'Cluster web needs attention',
  ]);
});
