import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { resolvePackagePath } from '@backstage/backend-plugin-api';
import {
  diagnose,
  EVIDENCE_KINDS,
} from 'backstage-plugin-hosted-clusters-node/internal';
import {
  applyDeployFile,
  freePort,
  guestCrds,
  hubCrds,
  runningCluster,
  shortCrd,
} from 'hosted-clusters-sandbox';
import { parseAllDocuments } from 'yaml';
import { useCleanup } from '../../kube/__testUtils__/useCleanup';
import { until } from '../../kube/__testUtils__/waiting';
import { configOf, startFleet } from '../__testUtils__/startFleet';
import { startRestorable } from '../__testUtils__/startRestorable';
import { hashedId } from '../hosted/NameClaims';
import { objectsOn } from './Evidence';
import { HealthChecker } from './HealthChecker';

const CASES = resolvePackagePath(
  'backstage-plugin-hosted-clusters-node',
  'src/health/__fixtures__/cases',
);
const VIRTUAL_MACHINE = {
  apiVersion: 'kubevirt.io/v1',
  kind: 'VirtualMachineInstance',
};

const ROLE = {
  apiVersion: 'rbac.authorization.k8s.io/v1',
  kind: 'ClusterRole',
};

const { defer } = useCleanup();
const gather = jest.spyOn(HealthChecker.prototype, 'gather');
let hub;
let guest;
let token;
let viewer;

beforeAll(async () => {
  [hub, guest] = await Promise.all([
    startRestorable([...hubCrds(), shortCrd(VIRTUAL_MACHINE, 'Namespaced')]),
    startRestorable(guestCrds()),
  ]);
  await applyDeployFile(hub.admin, 'view.yaml');
  const secrets = { apiGroups: [''], resources: ['secrets'], verbs: ['get'] };
  ({ token } = await accountWith('portal', [...(await viewRules()), secrets]));
  viewer = await accountWith('viewer', await viewRules());
});
beforeEach(() => defer(() => Promise.all([hub.clear(), guest.clear()])));
afterAll(() => Promise.all([hub?.stop(), guest?.stop()]));

/** The token of an account that has these rules and no others. */
async function accountWith(name, rules) {
  await hub.admin.create({
    apiVersion: 'v1',
    kind: 'ServiceAccount',
    metadata: { name, namespace: 'default' },
  });
  await hub.admin.create({ ...ROLE, metadata: { name }, rules });
  await hub.admin.create({
    ...ROLE,
    kind: 'ClusterRoleBinding',
    metadata: { name },
    roleRef: { apiGroup: 'rbac.authorization.k8s.io', kind: ROLE.kind, name },
    subjects: [{ kind: 'ServiceAccount', name, namespace: 'default' }],
  });
  const path = `/api/v1/namespaces/default/serviceaccounts/${name}/token`;
  const { status } = await hub.admin.request('POST', path, { body: {} });
  return { token: status.token };
}

async function viewRules() {
  return (
    await hub.admin.get(ROLE.apiVersion, ROLE.kind, 'hosted-clusters-view')
  ).rules;
}

function readCase(name) {
  const objectsIn = file =>
    existsSync(join(CASES, name, file))
      ? parseAllDocuments(readFileSync(join(CASES, name, file), 'utf8'))
          .map(document => document.toJS())
          .flatMap(object => object.items ?? object)
      : undefined;
  const { now, cause } = JSON.parse(
    readFileSync(join(CASES, name, 'expected.json'), 'utf8'),
  );
  return {
    // The portal reads no MachineDeployment, and this hub serves none.
    management: (objectsIn('management.yaml') ?? []).filter(
      ({ kind }) => kind !== 'MachineDeployment',
    ),
    guest: objectsIn('guest.yaml'),
    now: new Date(now),
    cause,
  };
}

/** Points a HostedCluster at our guest, or at a closed port if the case has none. Resolves to the Secrets for it. */
async function relink({ metadata, status }, reachable) {
  const url = reachable ? guest.url : `https://127.0.0.1:${await freePort()}`;
  const { hostedCluster, secrets } = runningCluster(metadata.name, {
    namespace: metadata.namespace,
    guest: {
      endpoint: { ...guest, url },
      adminCertificate: { token: guest.token },
    },
  });
  if (reachable || status?.controlPlaneEndpoint) {
    const { controlPlaneEndpoint, kubeconfig } = hostedCluster.status;
    Object.assign(status, { controlPlaneEndpoint, kubeconfig });
  }
  return secrets;
}

/** Puts a case on the servers, and resolves to its health once its evidence has been gathered. */
async function diagnoseLive(sample, credentials = {}) {
  const hostedCluster = sample.management.find(
    ({ kind }) => kind === 'HostedCluster',
  );
  const secrets = hostedCluster
    ? await relink(hostedCluster, sample.guest)
    : [];
  await hub.restore([...sample.management, ...secrets]);
  await guest.restore(sample.guest ?? []);

  const config =
    sample.management.length > 0
      ? { hubs: [configOf('subject', { ...hub, token, ...credentials })] }
      : { attached: [configOf('subject', { ...guest, ...credentials })] };
  const { namespace, name, annotations } = hostedCluster?.metadata ?? {};
  const id =
    annotations?.['hosted-clusters/id'] ??
    (hostedCluster ? hashedId('subject', namespace, name) : 'subject');
  gather.mockClear();
  const fleet = startFleet(config, { now: () => sample.now });
  defer(() => fleet.stop());

  await until(() => gather.mock.calls.length >= (hostedCluster ? 2 : 1));
  await Promise.all(gather.mock.results.map(({ value }) => value));
  await new Promise(setImmediate);
  return () => fleet.get(id).health;
}

describe('live and offline diagnosis agree on', () => {
  const names = readdirSync(CASES).filter(name =>
    existsSync(join(CASES, name, 'expected.json')),
  );

  it.each(names)('%s', async name => {
    const { cause, ...sample } = readCase(name);
    // Where a sound cluster's guest was not saved, it is hidden from the portal too: a closed port would be a fault.
    const isGuestHidden = cause === 'none' && !sample.guest;

    const live = await diagnoseLive(sample, isGuestHidden ? viewer : {});

    const { groups } = await hub.admin.request('GET', '/apis');
    // A live hub is also asked what it serves.
    const servedApiGroups =
      sample.management.length > 0
        ? groups.map(group => group.name)
        : undefined;
    const offline = diagnose({ ...sample, servedApiGroups }, sample.now);
    const problemsOf = ({ findings }) =>
      findings.filter(({ severity }) => severity !== 'info');
    await until(() => {
      expect(problemsOf(live())).toEqual(problemsOf(offline));
      expect(live().operators).toEqual(offline.operators);
    });
  });
});

describe('rights', () => {
  it('deploy/view.yaml allows every kind that is gathered on a hub', async () => {
    const rules = await viewRules();
    const denied = EVIDENCE_KINDS.filter(({ side, apiVersion, kind }) => {
      const group = apiVersion.includes('/') ? apiVersion.split('/')[0] : '';
      const { plural } = shortCrd({ apiVersion, kind }, 'Cluster').spec.names;
      const allows = rule =>
        rule.apiGroups.includes(group) &&
        rule.resources.includes(plural) &&
        rule.verbs.includes('list');
      return side === 'management' && !rules.some(allows);
    });

    expect(denied).toEqual([]);
  });

  it("with those rights alone, a cluster is judged from the hub's side, and health says so", async () => {
    const live = await diagnoseLive(readCase('control-healthy'), viewer);

    await until(() =>
      expect(live()).toMatchObject({ status: 'healthy', operators: [] }),
    );
    expect(live().unseen).toEqual([
      expect.stringContaining(
        'may not read Secret clusters/cedar-admin-kubeconfig',
      ),
    ]);
  });

  it('with pods forbidden, the rest is still used, and health says what was not seen', async () => {
    const rules = (await viewRules()).map(rule => ({
      ...rule,
      resources: rule.resources.filter(resource => resource !== 'pods'),
    }));
    const account = await accountWith('podless', rules);

    const live = await diagnoseLive(
      readCase('etcd-no-default-storageclass'),
      account,
    );

    await until(() =>
      expect(live().findings[0].cause).toBe('etcd-storage-pending'),
    );
    expect(live().unseen).toContainEqual(
      expect.stringContaining('pods is forbidden'),
    );
  });

  it("on an attached cluster, users' namespaces are not read", async () => {
    const sample = readCase('gke-system-pod-arm-taint');
    const pod = sample.guest.find(
      ({ kind, status }) => kind === 'Pod' && status.phase === 'Pending',
    );
    sample.guest.push(
      { apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'payroll' } },
      { ...pod, metadata: { ...pod.metadata, namespace: 'payroll' } },
    );

    await diagnoseLive(sample);

    const [{ evidence }] = gather.mock.contexts;
    const namespaces = objectsOn('guest', evidence.lists).map(
      ({ metadata }) => metadata.namespace,
    );
    expect(namespaces).toContain(pod.metadata.namespace);
    expect(namespaces).not.toContain('payroll');
  });
});
