import { registerActions } from './registerActions';
import { uidSchema } from './schemas';

it('refuses to check a pull secret, and does not repeat it', async () => {
  const register = jest.fn();
  registerActions({ register }, {});
  const { action } = register.mock.calls
    .flat()
    .find(one => one.name === 'preflight-cluster');
  const pullSecret = { auths: { 'quay.io': { auth: 'aHVudGVyMg==' } } };

  const error = await action({ input: { name: 'web', pullSecret } }).catch(
    thrown => thrown,
  );

  expect(error).toMatchObject({
    name: 'InputError',
    findings: [{ field: 'pullSecret' }],
  });
  expect(JSON.stringify([error, error.message])).not.toContain('aHVudGVyMg');
});

it('takes no empty uid for one that was left out', () => {
  expect(
    [undefined, 'a1', '', ' '].map(uid => uidSchema.safeParse(uid).success),
  ).toEqual([true, true, false, false]);
});
