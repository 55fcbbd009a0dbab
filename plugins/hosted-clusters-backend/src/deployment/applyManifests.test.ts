import { KubeError } from '../kube/KubeError';
import { applyManifests } from './applyManifests';

const CRD = {
  apiVersion: 'apiextensions.k8s.io/v1',
  kind: 'CustomResourceDefinition',
  metadata: { name: 'rats.example.com' },
  spec: { group: 'example.com', scope: 'Namespaced', names: { kind: 'Rat' } },
};
const RAT = {
  apiVersion: 'example.com/v1',
  kind: 'Rat',
  metadata: { name: 'one' },
};

// A real server is late with a schema only now and then.
describe.each([
  new KubeError('failed to create typed patch object', 'failed'),
  new KubeError('Unsupported value', 'invalid'),
])('an object that a former schema refuses (%s)', refusal => {
  function apply(manifests) {
    const refusals = [refusal];
    const client = {
      isNamespaced: async ({ kind }) => kind === 'Rat',
      async apply({ kind }) {
        if (kind === 'Rat' && refusals.length > 0) {
          throw refusals.pop();
        }
      },
    };
    return Array.fromAsync(
      applyManifests(client, { manifests, namespace: 'web' }),
    );
  }

  it('is tried again after its CRD', async () => {
    expect(await apply([RAT, CRD])).toMatchObject([
      { kind: CRD.kind },
      { kind: 'Rat' },
    ]);
  });

  it('is refused at once without its CRD', async () => {
    await expect(apply([RAT])).rejects.toThrow(refusal.message);
  });
});
