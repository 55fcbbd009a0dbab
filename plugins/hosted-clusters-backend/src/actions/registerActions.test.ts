import { parseClusterRequest } from 'backstage-plugin-hosted-clusters-common';
import { parseClusterChange } from 'backstage-plugin-hosted-clusters-common/internal';
import { z } from 'zod/v3';
import { registerActions } from './registerActions';
import { uidSchema } from './schemas';

const tools = [];
registerActions({ register: tool => tools.push(tool) }, {});

/** The tools whose operation hands the input to a parser. */
const PARSERS = {
  'preflight-cluster': parseClusterRequest,
  'create-cluster': parseClusterRequest,
  'preflight-change': parseClusterChange,
  'update-cluster': parseClusterChange,
};

function refusalsOf({ name, schema }, input) {
  const required = { id: 'web', name: 'web', owner: 'team-a', profile: 'dev' };
  const { data, error } = schema
    .input(z)
    .safeParse({ ...(PARSERS[name] && required), ...input });
  return (error?.issues ?? PARSERS[name]?.(data).findings ?? [])
    .map(({ message }) => message)
    .join('\n');
}

it.each(tools)('$name refuses a key that it does not know', tool => {
  expect(refusalsOf(tool, { stray: true })).toContain('stray');
});

it.each(tools.filter(({ name }) => PARSERS[name]))(
  '$name refuses an unknown key inside a field',
  tool => {
    const workers = { min: 1, max: 2, stray: true };
    expect(refusalsOf(tool, { pools: { ml: { workers } } })).toContain('stray');
  },
);

it('refuses to check a pull secret, and does not repeat it', async () => {
  const { action } = tools.find(one => one.name === 'preflight-cluster');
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
