import { mockServices } from '@backstage/backend-test-utils';
import { TEAM_A, TEAM_B } from '../__testUtils__/callers';
import { testDatabases } from '../__testUtils__/databases';
import { Database } from '../database/Database';
import { publishEvents } from '../service/publishEvents';
import { NoticeStore } from './NoticeStore';
import { sendNotices } from './sendNotices';
import { TimelineStore } from './TimelineStore';
import { TimelineWriter } from './TimelineWriter';

const PLATFORM = 'group:default/platform';
const etcd = {
  cause: 'etcd-quorum-lost',
  severity: 'error',
  fixableBy: 'administrator',
  summary: 'etcd has no quorum.',
  remedy: 'Restore it.',
  evidence: [{ object: 'Pod/etcd-0', detail: 'a log line', fromLog: true }],
};
const full = { ...etcd, cause: 'management-capacity', summary: 'It is full.' };
const node = { ...etcd, cause: 'node-unhealthy', fixableBy: 'owner' };

const databases = testDatabases();

/** A timeline on a real database, over a fleet that the test sets. */
async function start(id) {
  const logger = mockServices.logger.mock();
  const knex = await databases.init(id);
  const database = await Database.open({ getClient: async () => knex }, logger);
  const entries = new Map();
  const [sent, events] = [[], []];
  const hubs = [{ name: 'east', synced: true }];
  let time = 0;
  const deps = {
    logger,
    now: () => new Date(time),
    timeline: new TimelineStore(database),
    notices: new NoticeStore(database),
    settings: { notifyAfter: 60_000, administrators: [PLATFORM] },
    fleet: {
      get: name => entries.get(name),
      entries: () => entries.values(),
      hubs: () => hubs,
      isUntried: () => false,
      lookSince: () => true,
    },
  };
  const writers = ['east', undefined].map(hub => new TimelineWriter(deps, hub));
  publishEvents(deps, {
    logger,
    events: { publish: async event => events.push(event) },
  });
  return {
    knex,
    hubs,
    sent,
    events,
    remove: name => entries.delete(name),
    /** As after a restart with another hub in the place of `east`, which has yet to answer. */
    replaceHub(name) {
      entries.clear();
      hubs[0] = { name, synced: false };
      writers[0] = new TimelineWriter(deps, name);
    },
    closed: () =>
      events
        .map(({ eventPayload }) => eventPayload)
        .filter(({ type }) => type === 'finding-closed')
        .map(({ cluster, message }) => `${cluster.id}: ${message}`)
        .sort(),
    set(name, findings, { muted = false, ...fields } = {}) {
      const status = findings.length > 0 ? 'degraded' : 'healthy';
      const cluster = {
        id: name,
        name,
        uid: `uid-${name}`,
        kind: 'hosted',
        hub: 'east',
        owner: TEAM_A,
        phase: 'running',
        status,
        ...fields,
      };
      const health = { status: cluster.status, stale: cluster.stale, findings };
      entries.set(name, { cluster, health, muted });
      writers.forEach(writer => writer.onChange({ id: name }));
    },
    /** Lets five minutes pass, and gives what was sent in them. */
    async told() {
      const before = sent.length;
      for (let minute = 0; minute < 5; minute++, time += 60_000) {
        for (const writer of writers) {
          await writer.write();
        }
        await sendNotices(deps, { send: async one => sent.push(one) });
      }
      return sent
        .slice(before)
        .map(
          ({ recipients, payload }) =>
            `${recipients.entityRef}: ${payload.title}`,
        )
        .sort();
    },
  };
}

describe.each(databases.eachSupportedId())('on %s', id => {
  it('tells administrators of their faults, also on a muted cluster, and not of those of owners', async () => {
    const { set, told, sent } = await start(id);
    set('quiet', [etcd], { muted: true });
    set('shop', [node]);
    set('spare', [etcd], { warm: true, owner: undefined });
    expect(await told()).toEqual([
      `${PLATFORM}: Cluster quiet needs attention`,
      `${TEAM_A}: Cluster shop needs attention`,
    ]);
    expect(sent.map(({ payload }) => payload.description).join()).toContain(
      'It belongs to team-a.',
    );

    set('own', [etcd], { owner: PLATFORM });
    set('quiet', [], { muted: true });
    expect(await told()).toEqual([
      `${PLATFORM}: A fault on cluster quiet has cleared`,
      `${PLATFORM}: Cluster own needs attention`,
    ]);
  });

  it('tells administrators of a hub that is lost', async () => {
    const { set, told } = await start(id);
    const hub = {
      kind: 'hub',
      uid: undefined,
      hub: undefined,
      owner: undefined,
    };
    const lost = { ...etcd, cause: 'cluster-unreachable' };

    set('east', [lost], { ...hub, status: 'unknown', stale: true });
    expect(await told()).toEqual([`${PLATFORM}: Hub east needs attention`]);
    set('east', [], hub);
    expect(await told()).toEqual([
      `${PLATFORM}: A fault on hub east has cleared`,
    ]);
  });

  it('tells of a shared cause once, and of its end when the last cluster is rid of it', async () => {
    const { set, remove, told, sent } = await start(id);
    set('a', [full]);
    set('b', [full]);
    set('c', [full], { owner: TEAM_B });
    expect(await told()).toEqual([
      `${PLATFORM}: 3 clusters need attention`,
      `${TEAM_A}: 2 clusters need attention`,
      `${TEAM_B}: Cluster c needs attention`,
    ]);
    expect(sent.map(({ payload }) => payload.description).join()).toContain(
      'The same cause is on a, b and c.',
    );

    set('late', [full]);
    expect(await told()).toEqual([]);
    set('a', []);
    remove('b');
    remove('c');
    expect(await told()).toEqual([]);

    set('late', []);
    expect(await told()).toEqual([
      `${PLATFORM}: A fault on cluster late has cleared`,
      `${TEAM_A}: A fault on cluster late has cleared`,
    ]);
    set('a', [full], { muted: true });
    expect(await told()).toEqual([`${PLATFORM}: Cluster a needs attention`]);
  });

  it('lets a shared cause silence other clusters only while it is not hidden', async () => {
    const { set, told } = await start(id);
    const ofWorkers = {
      ...full,
      shownBy: ['management unscheduled virt-launcher-a'],
    };
    const both = title => [`${PLATFORM}: ${title}`, `${TEAM_A}: ${title}`];
    set('a', [ofWorkers]);
    set('b', [full]);
    await told();

    set('a', [], { phase: 'sleeping' });
    expect(await told()).toEqual([]);
    set('b', []);
    expect(await told()).toEqual(both('A fault on cluster b has cleared'));
    set('c', [full]);
    expect(await told()).toEqual(both('Cluster c needs attention'));
    set('c', []);
    await told();

    set('a', [ofWorkers]);
    set('d', [full]);
    expect(await told()).toEqual([]);
  });

  it('tells a former owner of a shared cause on its other clusters', async () => {
    const { set, told } = await start(id);
    set('a', [full]);
    await told();
    set('a', [full], { owner: PLATFORM });
    expect(await told()).toEqual([]);

    set('b', [full]);
    expect(await told()).toEqual([`${TEAM_A}: Cluster b needs attention`]);
  });

  it('is not silenced by a stored fault whose finding has ended', async () => {
    const { set, told, knex } = await start(id);
    set('a', [full]);
    await told();
    const rows = await knex('open_faults').where({ audience: 'owner' });
    set('a', []);
    await told();
    await knex('open_faults').insert(rows);

    set('b', [full]);
    expect(await told()).toContain(`${TEAM_A}: Cluster b needs attention`);
  });

  it('tells once more, for all its clusters, of a shared cause that becomes an error', async () => {
    const { set, told, events } = await start(id);
    const all = severity =>
      ['a', 'b'].forEach(name => set(name, [{ ...full, severity }]));
    all('warning');
    const first = await told();

    all('error');
    expect(await told()).toEqual(first);
    expect(events.at(-1).eventPayload).toMatchObject({
      type: 'finding-opened',
      key: 'uid-b/management-capacity',
      finding: { severity: 'error' },
    });
    all('warning');
    await told();
    all('error');
    expect(await told()).toEqual([]);
  });

  it('closes the findings of a hub that has left the config, once the other hubs have answered', async () => {
    const { set, told, closed, replaceHub, hubs, knex } = await start(id);
    set('shop', [full]);
    await told();

    replaceHub('west');
    await told();
    expect(closed()).toEqual([]);
    hubs[0].synced = true;
    expect(await told()).toEqual([]);
    expect(closed()).toEqual([
      'shop: The portal no longer watches hub east. The fault may remain.',
    ]);
    expect(await knex('open_faults')).toEqual([]);
  });

  it('does not say that a fault has gone with a cluster that has only left the config', async () => {
    const { set, remove, told, closed } = await start(id);
    set('other', [etcd], { kind: 'attached', uid: undefined, hub: undefined });
    await told();

    remove('other');
    await told();
    expect(closed()).toEqual([
      'other: The portal no longer watches cluster other. The fault may remain.',
    ]);
  });

  it('keeps the findings of the clusters on a renamed hub, also of one whose id changes with it', async () => {
    const { set, told, closed, replaceHub, hubs } = await start(id);
    set('shop', [etcd]);
    set('theirs.1', [etcd], { uid: 'uid-theirs' });
    await told();

    replaceHub('orient');
    await told();
    hubs[0].synced = true;
    set('shop', [etcd], { hub: 'orient' });
    set('theirs.2', [etcd], { hub: 'orient', uid: 'uid-theirs' });
    expect([await told(), closed()]).toEqual([[], []]);
  });

  it('tells of faults that are merely alike together only if they begin together', async () => {
    const { set, told } = await start(id);
    set('a', [etcd], { muted: true });
    set('b', [etcd], { muted: true });
    expect(await told()).toEqual([`${PLATFORM}: 2 clusters need attention`]);

    set('c', [etcd], { muted: true });
    expect(await told()).toEqual([`${PLATFORM}: Cluster c needs attention`]);
  });

  it('publishes phases and findings without evidence, and closes those of a cluster that has gone', async () => {
    const { set, remove, told, events } = await start(id);
    set('shop', [etcd], { muted: true, profile: 'dev' });
    await told();
    remove('shop');
    await told();

    const about = {
      at: expect.stringMatching(/^1970-/),
      cluster: {
        id: 'shop',
        kind: 'hosted',
        uid: 'uid-shop',
        hub: 'east',
        owner: TEAM_A,
        profile: 'dev',
      },
    };
    const { cause, severity, fixableBy, remedy } = etcd;
    const finding = (type, message, more = {}) => ({
      topic: 'hosted-clusters.finding',
      eventPayload: {
        ...about,
        type,
        key: 'uid-shop/etcd-quorum-lost',
        message,
        finding: { cause, severity, fixableBy, ...more },
      },
    });
    expect(events).toEqual([
      {
        topic: 'hosted-clusters.phase',
        eventPayload: {
          ...about,
          type: 'phase',
          phase: 'running',
          status: 'degraded',
          message: 'The cluster is running.',
        },
      },
      finding('finding-opened', etcd.summary, { remedy }),
      finding('finding-closed', 'The fault has gone with the cluster.'),
    ]);
  });
});
