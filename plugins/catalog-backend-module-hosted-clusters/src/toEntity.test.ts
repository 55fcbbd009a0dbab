import {
  FieldFormatEntityPolicy,
  resourceEntityV1alpha1Validator,
} from '@backstage/catalog-model';
import { toEntity } from './toEntity';

const SHOP = {
  id: 'shop',
  name: 'shop',
  kind: 'hosted',
  hub: 'east',
  profile: 'dev',
  platform: 'KubeVirt',
  owner: 'group:default/team-a',
  consoleUrl: 'https://console.example.com',
};

const entityOf = (fields = {}) =>
  toEntity({ ...SHOP, ...fields }, 'group:default/platform');

it('makes a Resource that is named by the id and depends on its hub', () => {
  expect(entityOf()).toMatchObject({
    kind: 'Resource',
    metadata: {
      name: 'shop',
      annotations: { 'hosted-clusters/cluster': 'shop' },
      tags: ['hosted', 'kubevirt'],
      links: [{ url: 'https://console.example.com' }],
    },
    spec: {
      type: 'kubernetes-cluster',
      owner: 'group:default/team-a',
      dependsOn: ['resource:default/east'],
    },
  });
});

it('does not make a hub depend on itself', () => {
  expect(entityOf({ id: 'east', kind: 'hub' }).spec.dependsOn).toBeUndefined();
});

it('titles a cluster made elsewhere by its name', () => {
  expect(entityOf({ id: 'shop.1a2b3c4d' }).metadata.title).toBe('shop');
});

it.each([undefined, '', 'group:'])(
  'gives the default owner a cluster whose owner is %j',
  owner => {
    expect(entityOf({ owner }).spec.owner).toBe('group:default/platform');
  },
);

it('leaves out what would cost a cluster its entity', async () => {
  const entity = entityOf({ platform: 'Odd One', consoleUrl: 'file:///x' });
  expect(entity.metadata).toMatchObject({ tags: ['hosted'], links: [] });
  expect(await new FieldFormatEntityPolicy().enforce(entity)).toEqual(entity);
  expect(await resourceEntityV1alpha1Validator.check(entity)).toBe(true);
});
