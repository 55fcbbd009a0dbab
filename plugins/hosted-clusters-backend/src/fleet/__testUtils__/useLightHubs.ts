import {
  guestCrds,
  hubCrds,
  hubObjects,
  runningCluster,
  startLightServer,
} from 'hosted-clusters-sandbox';
import { useCleanup } from '../../kube/__testUtils__/useCleanup';
import { configOf, madeByPortal, startFleet } from './startFleet';

/** For each test, a light server on which it makes hubs and guests. */
export function useLightHubs() {
  const cleanup = useCleanup();
  const world = {
    ...cleanup,
    light: undefined,
    addHub(name, settings = {}) {
      const content = { crds: hubCrds(), objects: hubObjects() };
      const hub = world.light.addCluster(name, content);
      return Object.assign(hub, {
        name,
        config: configOf(name, hub, settings),
      });
    },
    /** A healthy cluster that the portal made. `via` may put something between the portal and its guest. */
    async addCluster(hub, name, { via = guest => guest, ...options } = {}) {
      const guest = world.light.addCluster(`${hub.name}/${name}`, {
        crds: guestCrds(),
      });
      const endpoint = await via(guest);
      const token = guest.token;
      const cluster = runningCluster(name, {
        annotations: madeByPortal(name),
        guest: {
          endpoint: { ...endpoint, token },
          adminCertificate: { token },
        },
        ...options,
      });
      cluster.guestObjects.forEach(object => guest.put(object));
      cluster.secrets.forEach(secret => hub.put(secret));
      return {
        guest,
        endpoint,
        secret: cluster.secrets[0],
        nodes: cluster.guestObjects.filter(({ kind }) => kind === 'Node'),
        nodePool: hub.put(cluster.nodePool),
        hostedCluster: hub.put(cluster.hostedCluster),
        operator: operator =>
          guest.get({
            apiVersion: 'config.openshift.io/v1',
            kind: 'ClusterOperator',
            metadata: { name: operator },
          }),
      };
    },
    start(hubs, { attached = [], ...options } = {}) {
      const config = { hubs: hubs.map(hub => hub.config), attached };
      const fleet = startFleet(config, options);
      cleanup.defer(() => fleet.stop());
      return fleet;
    },
  };
  beforeEach(async () => {
    world.light = await cleanup.started(startLightServer());
  });
  return world;
}
