import { clusterConditions } from './conditions';
import { keyOf } from './keyOf';

const ownedBy = group => clusterConditions.isOwner({ claims: [group] });

it('is the same for the same conditions, and for no others', () => {
  expect(keyOf(ownedBy('a'))).toBe(keyOf(ownedBy('a')));
  expect(keyOf(ownedBy('a'))).not.toBe(keyOf(ownedBy('b')));
  expect(keyOf(ownedBy('a'))).not.toBe(keyOf({ not: ownedBy('a') }));
});

it('is never the same with a rule that a module has added', () => {
  const conditions = { anyOf: [ownedBy('a'), { not: { rule: 'AT_NIGHT' } }] };

  expect(keyOf(conditions)).not.toBe(keyOf(conditions));
});
