import { clusterManifests } from '../hub/clusterManifests';
import { waitFor } from '../process/waitFor';

export const HYPERSHIFT = 'hypershift.openshift.io/v1beta1';
export const OLD_IMAGE =
  'quay.io/openshift-release-dev/ocp-release:4.19.20-x86_64';
export const NEW_IMAGE =
  'quay.io/openshift-release-dev/ocp-release:4.20.8-multi';

export function conditionOf(object, type) {
  return object.status?.conditions?.find(entry => entry.type === type);
}

/** The steps that the stand-in's tests share. */
export function hubDriver(getAdmin) {
  const cluster = name =>
    getAdmin().get(HYPERSHIFT, 'HostedCluster', name, 'clusters');
  const pool = name => getAdmin().get(HYPERSHIFT, 'NodePool', name, 'clusters');
  const machines = name =>
    getAdmin().list('cluster.x-k8s.io/v1beta1', 'Machine', {
      namespace: `clusters-${name}`,
    });

  async function create(name, options = {}) {
    for (const object of clusterManifests(name, options)) {
      await getAdmin().create(object);
    }
  }

  function installed(name, version = '4.20.8') {
    return waitFor(async () => {
      const found = await cluster(name);
      expect(found.status.version.history[0]).toMatchObject({
        state: 'Completed',
        version,
      });
      return found;
    });
  }

  return {
    cluster,
    pool,
    machines,
    create,
    installed,
    async install(name, options = {}) {
      await create(name, options);
      return installed(name, /:([\d.]+)/.exec(options.image ?? NEW_IMAGE)[1]);
    },
    expectCondition: (read, type, expected) =>
      waitFor(async () =>
        expect(conditionOf(await read(), type)).toMatchObject(expected),
      ),
    expectGone: ({ apiVersion, kind, metadata: { name, namespace } }) =>
      waitFor(
        async () => !(await getAdmin().find(apiVersion, kind, name, namespace)),
        {
          what: `${kind} ${name} to go`,
        },
      ),
  };
}
