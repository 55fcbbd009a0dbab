import { observe } from './observe';

const MINUTE = 60_000;
const fault = {
  cause: 'node-unhealthy',
  severity: 'error',
  fixableBy: 'owner',
  summary: 'A worker is down.',
  remedy: 'Replace it.',
  shownBy: ['guest node one'],
};
const etcd = {
  ...fault,
  cause: 'etcd-quorum-lost',
  summary: 'etcd has no quorum.',
  shownBy: ['management pod etcd'],
};
const unexplained = { ...fault, cause: 'unknown', shownBy: ['guest dns'] };
const showing = (...findings) => ({
  status: 'degraded',
  findings,
  failing: findings.flatMap(finding => finding.shownBy),
});
const HEALTHY = { status: 'healthy', findings: [] };
const BROKEN = showing(fault, { ...fault, summary: 'Another is too.' });

/** Observes one state a minute, and gives what the timeline and the owner are told. */
function play(states, { step = MINUTE, stored = undefined } = {}) {
  let previous = stored;
  const entries = states.flatMap((state, index) => {
    const { phase = 'running', looked = true, fields, ...health } = state;
    const cluster = {
      id: 'web.d05ae8ed41',
      name: 'web',
      kind: 'hosted',
      owner: 'group:default/a',
      phase,
      status: health.status,
      ...fields,
    };
    const result = observe(
      previous,
      { cluster, health },
      {
        now: new Date(index * step),
        notifyAfter: 3 * MINUTE,
        hasLookedSince: () => looked,
      },
    );
    previous = JSON.parse(JSON.stringify(result.next));
    return result.entries;
  });
  const events = entries.flatMap(entry => entry.event ?? []);
  const notices = entries.flatMap(entry => entry.notice ?? []);
  return {
    events,
    notices,
    types: events.map(({ type }) => type),
    titles: notices.map(({ title }) => title),
    findings: events.flatMap(({ type, cause }) =>
      cause ? `${type.replace('finding-', '')} ${cause}` : [],
    ),
  };
}

const times = (count, state) => Array(count).fill(state);

describe('phases', () => {
  it('says that a cluster is ready when it was seen provisioning, by its name and with a readable time', () => {
    const fields = { version: '4.20.8', expiresAt: '2026-12-30T14:05:00.123Z' };

    expect(
      play([
        { ...HEALTHY, phase: 'provisioning' },
        { ...HEALTHY, fields },
      ]),
    ).toMatchObject({
      types: ['phase', 'phase'],
      notices: [
        {
          title: 'Cluster web is ready',
          description:
            'It runs OpenShift 4.20.8. It expires on 30 Dec 2026, 14:05 UTC.',
        },
      ],
    });
  });

  it('does not say so of one that is first seen running', () => {
    expect(
      play([HEALTHY, { ...HEALTHY, phase: 'updating' }, HEALTHY]),
    ).toMatchObject({ types: ['phase', 'phase', 'phase'], notices: [] });
  });

  it('leaves it to the claim when a warm one was claimed before it was seen running', () => {
    expect(
      play([
        { ...HEALTHY, phase: 'provisioning' },
        { ...HEALTHY, fields: { hostedClusterName: 'warm-1a2b3c' } },
      ]),
    ).toMatchObject({ types: ['phase', 'phase'], notices: [] });
  });

  it('says that an upgrade has finished once its workers have followed', () => {
    const at = (phase, version) => ({ ...HEALTHY, phase, fields: { version } });

    const { types, events } = play([
      at('running', '4.20.8'),
      at('updating', '4.20.8'),
      at('updating', '4.21.1'),
      ...times(2, at('running', '4.21.1')),
    ]);

    expect(types).toEqual(['phase', 'phase', 'phase', 'upgraded']);
    expect(events[3].message).toBe(
      'The upgrade from 4.20.8 to 4.21.1 has finished.',
    );
  });

  it.each([
    ['running', 'provisioning'],
    ['deleting', 'running'],
  ])('never goes back from %s to %s', (from, to) => {
    const states = [from, to, from].map(phase => ({ ...HEALTHY, phase }));

    expect(play(states).types).toEqual(['phase']);
  });
});

describe('a fault', () => {
  it('that is short is recorded, and nobody is told', () => {
    expect(play([HEALTHY, BROKEN, ...times(6, HEALTHY)])).toMatchObject({
      types: ['phase', 'status', 'finding-opened', 'status', 'finding-closed'],
      notices: [],
    });
  });

  it('that lasts is told once, and so is its end, however it flaps', () => {
    const flap = [HEALTHY, HEALTHY, ...times(4, BROKEN)];

    expect(
      play([...times(4, BROKEN), ...flap, ...flap, ...times(9, HEALTHY)])
        .titles,
    ).toEqual([
      'Cluster web needs attention',
      'A fault on cluster web has cleared',
    ]);
  });

  it('clears in the words in which it opened, and gets no green tick until then', () => {
    const warning = { ...fault, severity: 'warning' };

    const { events, notices } = play([
      ...times(4, showing(warning)),
      showing({ ...warning, summary: 'Two are down.' }),
      ...times(5, HEALTHY),
    ]);

    expect(events.at(-1).message).toBe('Cleared: A worker is down.');
    expect(notices).toMatchObject([
      { severity: 'high' },
      { severity: 'normal', description: 'Cleared: A worker is down.' },
    ]);
  });

  it.each([
    ['the hub is silent', { status: 'unknown', stale: true, findings: [] }],
    ['the cluster is out of sight', { status: 'unknown', findings: [] }],
    ['there is no fresh evidence', { ...HEALTHY, looked: false }],
    ['the cluster sleeps', { ...HEALTHY, phase: 'sleeping' }],
    ['the cluster is being deleted', { ...HEALTHY, phase: 'deleting' }],
    [
      'the workers have yet to wake',
      {
        status: 'progressing',
        findings: [],
        fields: { workers: 2, readyWorkers: 0 },
      },
    ],
    [
      'a second fault keeps the guest from being read',
      { ...showing(etcd), unseen: ['Its own API could not be read.'] },
    ],
    [
      'a second fault is taken for its cause',
      { ...showing(etcd), failing: ['cause node-unhealthy'] },
    ],
    [
      'what showed it is still failing',
      { ...showing(etcd), failing: fault.shownBy },
    ],
  ])('has not cleared while %s', (_, hidden) => {
    const { findings, titles } = play([
      ...times(4, BROKEN),
      ...times(9, hidden),
    ]);

    expect(findings).toContain('opened node-unhealthy');
    expect(findings).not.toContain('closed node-unhealthy');
    expect(titles.join()).not.toContain('cleared');
  });

  it('keeps the status until fresh evidence shows it healthy', () => {
    const unchecked = { ...HEALTHY, looked: false };

    expect(play([BROKEN, unchecked, BROKEN]).types).not.toContain('status');
    expect(play([BROKEN, unchecked, HEALTHY]).types).toContain('status');
  });

  it('clears beside another that stays, and when it is seen well after a sleep', () => {
    const asleep = { ...HEALTHY, phase: 'sleeping' };

    expect(
      play([showing(fault, etcd), ...times(2, showing(etcd))]).findings,
    ).toContain('closed node-unhealthy');
    expect(play([BROKEN, asleep, asleep, HEALTHY, HEALTHY]).findings).toEqual([
      'opened node-unhealthy',
      'closed node-unhealthy',
    ]);
  });

  it.each(['group:default/a', undefined])(
    'is told to the owner who follows %s',
    owner => {
      const under = ref => ({ ...BROKEN, fields: { owner: ref } });
      const told = states => play(states).titles.length;
      const before = times(5, under(owner));

      expect(
        told([...before, ...times(5, under('group:default/b'))]) - told(before),
      ).toBe(1);
    },
  );

  it.each([
    [true, ['management unscheduled openshift-apiserver']],
    [true, ['management unready etcd', 'management event etcd']],
    [
      true,
      ['management claim data-etcd-0', 'management condition EtcdAvailable'],
    ],
    [false, ['management unscheduled virt-launcher-web']],
    [false, ['management event web-pool-a']],
    [false, ['management condition AllMachinesReady']],
    [false, ['management pull etcd', 'guest pull router-default']],
  ])(
    'clears during a sleep (%s) when it was shown by %j',
    (clears, shownBy) => {
      const { findings } = play([
        showing({ ...fault, shownBy }),
        ...times(3, { ...HEALTHY, phase: 'sleeping' }),
      ]);

      expect(findings.includes('closed node-unhealthy')).toBe(clears);
    },
  );

  describe('on a cluster of which some kinds are never readable', () => {
    const unseen = ['No DaemonSets.', 'No webhooks.'];
    const fields = { kind: 'attached' };
    const well = { ...HEALTHY, unseen, fields };
    const unreachable = {
      ...fault,
      cause: 'cluster-unreachable',
      shownBy: undefined,
    };
    const outage = (...findings) => ({
      status: 'unknown',
      stale: true,
      findings,
      unseen: ['No data has arrived.'],
      fields,
    });

    it.each(['healthy', 'unknown'])(
      'ends an outage when it answers as %s, and tells of the next',
      status => {
        const round = [
          ...times(5, outage(unreachable)),
          ...times(5, { ...well, status }),
        ];

        expect(play([...round, ...round]).titles).toEqual(
          times(2, [
            'Cluster web needs attention',
            'A fault on cluster web has cleared',
          ]).flat(),
        );
      },
    );

    it("ends a guest's outage only when the guest answers", () => {
      const lost = {
        ...showing(),
        findings: [unreachable],
        unseen: ['No API.'],
      };
      const then = status =>
        play([
          lost,
          ...times(3, { ...showing(etcd), unseen, operators: [{ status }] }),
        ]).findings;

      expect(then('healthy')).toContain('closed cluster-unreachable');
      expect(then('unknown')).not.toContain('closed cluster-unreachable');
    });

    const early = { ...BROKEN, fields, looked: false };
    const known = { ...BROKEN, fields, unseen };
    it.each([
      ['began before the evidence came', [early, known]],
      ['ended before the evidence came', [early]],
      [
        'lasted through an outage',
        [known, outage(fault), { ...BROKEN, fields }],
      ],
    ])('clears if it %s', (_, states) => {
      expect(play([...states, ...times(3, well)]).findings).toContain(
        'closed node-unhealthy',
      );
    });

    it('has not cleared while more is unreadable than when it showed', () => {
      const blind = { ...well, unseen: [...unseen, 'No pods.'] };

      expect(play([early, known, ...times(3, blind)]).findings).toEqual([
        'opened node-unhealthy',
      ]);
    });

    it('clears if an earlier release stored it during an outage', () => {
      const findings = [unreachable, fault].map(({ cause, shownBy = [] }) => ({
        cause,
        shownBy,
        openedAt: new Date(0).toISOString(),
        unseen: 1,
      }));
      const stored = { phase: 'running', status: 'healthy', findings };

      expect(play(times(3, well), { stored }).findings).toEqual([
        'closed cluster-unreachable',
        'closed node-unhealthy',
      ]);
    });
  });

  describe('that rises from a warning to an error', () => {
    const mild = showing({ ...fault, severity: 'warning' });
    const grave = showing({ ...fault, summary: 'Both are down.' });
    const flap = [grave, mild, grave, mild, grave];

    it('is published and told once more, however its severity flaps', () => {
      const { findings, notices } = play([...times(5, mild), ...flap]);

      expect(findings).toEqual(times(2, 'opened node-unhealthy'));
      expect(notices.map(({ description }) => description)).toEqual([
        'A worker is down. You can fix this: Replace it.',
        'The fault has got worse. Both are down. You can fix this: Replace it.',
      ]);
    });

    it.each([
      ['it began as an error', [...times(5, grave), mild, ...flap], 1, 1],
      ['it rose before it was told', [mild, ...times(5, grave), ...flap], 2, 1],
      [
        'it was told between two rises',
        [mild, grave, ...times(4, mild), ...flap],
        2,
        2,
      ],
    ])('is told as an error only once if %s', (_, states, opened, told) => {
      const { findings, notices } = play(states);

      expect([findings.length, notices.length]).toEqual([opened, told]);
    });

    it.each([
      ['warning', 1],
      ['error', 0],
    ])(
      'after an earlier release told of it as %s is told %d times',
      (severity, count) => {
        const openedAt = new Date(-10 * MINUTE).toISOString();
        const findings = [
          { cause: fault.cause, severity, openedAt, notified: true },
        ];
        const stored = { phase: 'running', status: 'degraded', findings };

        expect(play([mild, ...flap], { stored }).notices).toHaveLength(count);
      },
    );
  });

  it('is told while only the guest is silent', () => {
    const silent = {
      ...BROKEN,
      status: 'unknown',
      stale: true,
      onlyGuestIsStale: true,
    };

    expect(play(times(5, silent)).titles).toEqual([
      'Cluster web needs attention',
    ]);
  });

  it('that an earlier release told of is not told again, and clears only with the whole cluster', () => {
    const stored = {
      phase: 'running',
      status: 'degraded',
      findings: [
        {
          cause: 'node-unhealthy',
          openedAt: new Date(0).toISOString(),
          notified: true,
        },
      ],
    };

    expect(play(times(5, BROKEN), { stored }).titles).toEqual([]);
    expect(play(times(5, showing(etcd)), { stored }).findings).toEqual([
      'opened etcd-quorum-lost',
    ]);
    expect(play(times(5, HEALTHY), { stored }).findings).toEqual([
      'closed node-unhealthy',
    ]);
  });
});

describe('a fault that nothing explains', () => {
  const step = 10_000;

  it.each([
    ['is named a moment later', [showing(unexplained), BROKEN]],
    [
      'is what a healed one leaves',
      [BROKEN, ...times(12, showing(unexplained))],
    ],
  ])('is not recorded if it %s', (_, states) => {
    expect(play([...states, ...times(3, HEALTHY)], { step }).findings).toEqual([
      'opened node-unhealthy',
      'closed node-unhealthy',
    ]);
  });

  it('is recorded and told if it lasts', () => {
    expect(play(times(20, showing(unexplained)), { step })).toMatchObject({
      findings: ['opened unknown'],
      titles: ['Cluster web needs attention'],
    });
  });
});
