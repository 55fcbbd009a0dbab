import {
  labelChangesSchema,
  labelSelectorSchema,
  labelsSchema,
} from './labelsSchema';

it.each([
  'team=web,tier=1',
  ' team = web ,\n tier = 1 ',
  'team: web\ntier: "1"',
  '{"team": "web", "tier": "1"}',
  ['team=web', 'tier=1'],
  { ' team': 'web ', tier: 1 },
])('reads %j', typed => {
  expect(labelsSchema.parse(typed)).toEqual({ team: 'web', tier: '1' });
});

it.each([
  ['team', 'has no value'],
  ['team=a/b', 'value of team'],
  ['-team=web', "no label's key"],
  ['hypershift.openshift.io/size=large', 'reserved'],
  ['constructor=x', 'reserved'],
  [Array.from({ length: 51 }, (_, n) => `key${n}=x`).join(), 'at most 50'],
])('refuses case %#, and says why', (typed, cause) => {
  expect(labelsSchema.safeParse(typed).error.issues[0].message).toContain(
    cause,
  );
});

it('takes a removal as kubectl does, and a key alone in a selector', () => {
  expect(labelChangesSchema.parse('team-, tier=')).toEqual({
    team: null,
    tier: '',
  });
  expect(labelSelectorSchema.parse('team==web,tier')).toEqual([
    ['team', 'web'],
    ['tier', undefined],
  ]);
});

it('reads a list of any of the forms, in which the last of a key counts', () => {
  const typed = [{ team: 'web', tier: '1' }, 'pr: 11', 'pr=12,tier-'];
  expect(labelsSchema.parse(typed)).toEqual({ team: 'web', pr: '12' });
});

it.each([1.1, 1234e56, 2 ** 64, Infinity])(
  'asks for quotes around %d, which may not be what was typed',
  release => {
    expect(labelsSchema.safeParse({ release }).error.issues[0].message).toMatch(
      /release.*Quote it/,
    );
  },
);
