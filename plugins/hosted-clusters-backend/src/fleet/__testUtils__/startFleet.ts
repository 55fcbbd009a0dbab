import { ConfigReader } from '@backstage/config';
import { QUICK_RETRIES, until } from '../../kube/__testUtils__/waiting';
import { createFleet } from '../createFleet';
import { readClusterConfigs } from '../readClusterConfigs';

export const HYPERSHIFT = 'hypershift.openshift.io/v1beta1';

/** The config of a hub or an attached cluster at an endpoint. */
export const configOf = (name, { url, caData, token }, more = {}) => ({
  name,
  url,
  caData,
  token,
  ...more,
});

/** The annotations of a cluster that the portal made. */
export const madeByPortal = name => ({
  'hosted-clusters/id': name,
  'hosted-clusters/owner': 'group:default/team-a',
  'hosted-clusters/profile': 'dev',
});

/** A running fleet, which remembers every line that it has logged. */
export function startFleet(hostedClusters, options = {}) {
  const logs = [];
  const log = line => logs.push(line);
  const configs = readClusterConfigs(new ConfigReader({ hostedClusters }));
  for (const { connection } of configs.hubs) {
    connection.deadline = options.deadline;
  }
  const fleet = createFleet({
    configs,
    logger: { error: log, warn: log, info: log, debug: log },
    now: options.now,
    timing: { ...QUICK_RETRIES, ...options.timing },
  });
  fleet.start();
  return Object.assign(followFleet(fleet), { logs });
}

/** Adds ways to wait for a fleet, and has it remember every id that leaves it. */
export function followFleet(fleet) {
  const removed = [];
  fleet.subscribe(({ id, after }) => after || removed.push(id));
  return Object.assign(fleet, {
    removed,
    /** Waits until an entry has these parts, and resolves to it. */
    shows: (id, parts) =>
      until(() => {
        const entry = fleet.get(id);
        expect(entry).toMatchObject(parts);
        return entry;
      }),
    healthy: id =>
      fleet.shows(id, { health: { status: 'healthy', stale: false } }),
  });
}

/** Sets a condition on a copy of an object, as of an hour ago. */
export function withCondition(object, type, status, message = 'It broke.') {
  const lastTransitionTime = new Date(Date.now() - 3_600_000).toISOString();
  const others = object.status.conditions.filter(one => one.type !== type);
  const conditions = [
    ...others,
    { type, status, reason: 'Test', message, lastTransitionTime },
  ];
  return { ...object, status: { ...object.status, conditions } };
}
