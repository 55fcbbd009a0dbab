import {
  hubObjects,
  installCrds,
  upstreamCrds,
  upstreamDir,
  waitFor,
} from 'hosted-clusters-sandbox';
import { TEAM_A } from '../__testUtils__/callers';
import { demoProfiles } from '../__testUtils__/demoProfiles';
import { SSH_KEY } from '../__testUtils__/sshKey';
import { useHub } from '../__testUtils__/useHub';
import { examples } from './__testUtils__/manual';

const describeWithUpstream = upstreamDir() ? describe : describe.skip;

describeWithUpstream("on HyperShift's own CRDs", () => {
  const hub = useHub({ operator: false });
  const [dev] = demoProfiles();
  const patchedDev = (name, patch) => ({ ...dev, name, patch });
  const working = [
    ...demoProfiles(),
    ...examples('profile').map(profile => ({
      ...profile,
      name: `manual-${profile.name}`,
      hubs: ['sandbox'],
      infrastructure: profile.infrastructure?.map(set => ({
        ...set,
        ...(set.infraID && { infraID: `manual-${set.infraID}` }),
        baseDomainPrefix: 'manual',
      })),
    })),
  ];
  const profiles = [
    ...working,
    patchedDev('newer', {
      hostedCluster: {
        spec: { capabilities: { disabled: ['ImageRegistry'] } },
      },
    }),
    patchedDev('faulty', {
      hostedCluster: { spec: { fisp: true, olmCatalogPlacement: 'nowhere' } },
      nodePool: { spec: { management: { upgradeType: null } } },
    }),
  ];
  const renderings = new Map();

  const preflight = async (replica, profile, fields = {}) =>
    (
      await replica.api('POST /preflight', {
        name: 'shop',
        owner: TEAM_A,
        profile,
        ...fields,
      })
    ).body;
  const errorsOf = ({ findings }) =>
    findings
      .filter(({ severity }) => severity === 'error')
      .map(({ field, message }) => `${field}: ${message}`);

  beforeAll(async () => {
    await hub.admin.create({
      apiVersion: 'config.openshift.io/v1',
      kind: 'ImageDigestMirrorSet',
      metadata: { name: 'manual' },
      spec: {
        imageDigestMirrors: working.flatMap(
          ({ disconnected }) => disconnected?.mirrors ?? [],
        ),
      },
    });
    for (const [name, key] of [
      ['infra-kubeconfig', 'kubeconfig'],
      ['west-1-signing-key', 'key'],
    ]) {
      await hub.admin.create({
        apiVersion: 'v1',
        kind: 'Secret',
        metadata: { name, namespace: 'clusters' },
        stringData: { [key]: 'x' },
      });
    }
  });

  describe.each([
    ['main', []],
    ['4.18', []],
    ['4.15', ['tolerations', 'capabilities']],
  ])('of %s', (branch, lacks) => {
    beforeAll(async () => {
      const crds = upstreamCrds(`hypershift-${branch}`).filter(({ spec }) =>
        /^(HostedCluster|NodePool)$/.test(spec.names.kind),
      );
      // Removed first, so that no request can meet the schema of the branch before.
      for (const crd of crds) {
        await hub.admin.delete(crd);
        await waitFor(
          async () =>
            !(await hub.admin.find(
              crd.apiVersion,
              crd.kind,
              crd.metadata.name,
            )),
        );
        await waitFor(() =>
          hub.admin.list(`${crd.spec.group}/v1beta1`, crd.spec.names.kind).then(
            () => false,
            () => true,
          ),
        );
      }
      await installCrds(hub.admin, crds);
    });

    it("accepts one and the same rendering of the demo's and the manual's profiles", async () => {
      const replica = await hub.start({ config: { profiles } });
      const full = {
        sshKey: SSH_KEY,
        network: { clusterCidr: '10.200.0.0/14,fd01::/48' },
        proxy: {
          httpProxy: 'me:pw@proxy.example',
          httpsProxy: 'proxy.example',
          trustedCA: atob(hub.sandbox.hub.caData),
        },
      };
      const requests = [
        ...working
          .filter(({ platform }) => platform !== 'Azure' || branch === 'main')
          .map(({ name }) => [name, {}]),
        ['dev', full],
        ['metal', { ...full, arch: 'arm64' }],
        ['cloud', { ...full, arch: 'arm64' }],
      ];
      for (const [profile, fields] of requests) {
        const result = await preflight(replica, profile, fields);
        const key = JSON.stringify([profile, fields]);
        expect([profile, errorsOf(result)]).toEqual([profile, []]);
        expect(result.manifests.at(-1).kind).toBe('NodePool');
        expect(result.manifests).toEqual(
          renderings.get(key) ?? result.manifests,
        );
        renderings.set(key, result.manifests);
      }
    });

    it('refuses a field that the CRD lacks, and only then', async () => {
      const replica = await hub.start({ config: { profiles } });
      const lacking = field =>
        lacks
          .filter(each => each === field)
          .map(() =>
            expect.stringContaining(
              `HostedCluster CRD on hub sandbox has no field spec.${field}.`,
            ),
          );
      expect(errorsOf(await preflight(replica, 'newer'))).toEqual(
        lacking('capabilities'),
      );
      expect((await preflight(replica, 'manual-azure')).ok).toBe(
        branch === 'main',
      );

      const taint = taints =>
        Promise.all(
          hubObjects()
            .filter(({ kind }) => kind === 'Node')
            .map(node => hub.admin.patch(node, { spec: { taints } })),
        );
      await taint([
        { key: 'kubernetes.io/arch', value: 'arm64', effect: 'NoSchedule' },
      ]);
      const tainted = await waitFor(async () => {
        const result = await preflight(replica, 'cloud');
        expect(result.manifests[0].spec.tolerations).toBeDefined();
        return result;
      });
      await taint(null);
      expect(errorsOf(tainted)).toEqual(lacking('tolerations'));
    });

    it("puts all of the hub's complaints into plain words, and repeats none of ours", async () => {
      const replica = await hub.start({ config: { profiles } });
      expect(errorsOf(await preflight(replica, 'faulty'))).toEqual([
        expect.stringContaining('has no field spec.fisp'),
        'profile: Hub sandbox does not accept spec.olmCatalogPlacement of the HostedCluster: "nowhere" is not one of "management", "guest". An administrator can correct the profile.',
        'profile: Hub sandbox does not accept spec.management.upgradeType of the NodePool: it is required, and missing. An administrator can correct the profile.',
      ]);
      const twice = {
        arch: 'arm64',
        network: { clusterCidr: '10.200.0.0/16', serviceCidr: '10.200.0.0/16' },
      };
      expect(errorsOf(await preflight(replica, 'dev', twice))).toEqual([
        expect.stringMatching(/^arch: HyperShift has no arm64/),
        expect.stringMatching(/^network.clusterCidr: .* overlaps/),
      ]);
    });
  });
});
