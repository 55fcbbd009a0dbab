import * as fc from 'fast-check';
import { accountName } from './userAccounts';

it('names the user readably', () => {
  expect(accountName('user:default/Jane.Doe')).toMatch(
    /^user-jane-doe-\w{12}$/,
  );
});

it('tells apart subjects that read alike', () => {
  const subjects = ['user:default/a.b', 'user:default/a-b', 'user:a/b'];
  expect(new Set(subjects.map(each => accountName(each))).size).toBe(3);
});

it('gives a valid name for any subject', async () => {
  await fc.assert(
    fc.asyncProperty(
      fc.string({ unit: 'grapheme', maxLength: 200 }),
      async subject => {
        expect(accountName(subject)).toMatch(
          /^[a-z0-9][-a-z0-9]{0,61}[a-f0-9]$/,
        );
      },
    ),
    { seed: 1 },
  );
});
