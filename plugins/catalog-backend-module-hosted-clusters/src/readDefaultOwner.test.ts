import { mockServices } from '@backstage/backend-test-utils';
import { readDefaultOwner } from './readDefaultOwner';

const read = catalog =>
  readDefaultOwner(
    mockServices.rootConfig({ data: { hostedClusters: { catalog } } }),
  );

it('reads a group in its short form, and has a default', () => {
  expect(read({ defaultOwner: 'Platform' })).toBe('group:default/platform');
  expect(read({})).toBe('group:default/unowned');
});

it("stops start-up with the key's path", () => {
  expect(() => read({ defaultOwner: 'not a group' })).toThrow(
    'hostedClusters.catalog.defaultOwner',
  );
});
