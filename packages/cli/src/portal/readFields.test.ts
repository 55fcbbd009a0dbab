import { Readable } from 'node:stream';
import { parseClusterChange } from 'backstage-plugin-hosted-clusters-common/internal';
import { readFields } from './readFields';

async function changeOf(file, options) {
  const stdin = Readable.from([Buffer.from(file)]);
  const fields = await readFields({ file: '-', ...options }, { stdin });
  const { change, findings } = parseClusterChange(fields);
  expect(findings).toEqual([]);
  return change;
}

it.each([
  '{team: web, pr: "11", old: null}',
  '[team=web, pr=11, old-]',
  'team=web, pr=11, old-',
  '|\n  team: web\n  pr: 11\n  old-',
  `'{"team": "web", "pr": "11", "old-"}'`,
])('sets --label over the labels %j', async labels => {
  expect(await changeOf(`labels: ${labels}`, { label: ['pr=12'] })).toEqual({
    labels: { team: 'web', pr: '12', old: null },
  });
});

it.each([
  ['ml: {type: gpu, workers: 1}', 'ml=2', { type: 'gpu', workers: 2 }],
  ['ML: {type: gpu}', 'ml=2', { type: 'gpu', workers: 2 }],
  ['ml: {workers: {min: 1, max: 3}}', 'Ml=2', { workers: 2 }],
  ['ml: {type: big, workers: 1}', 'ml:gpu', { type: 'gpu', workers: 1 }],
  ['ml: none', 'ml=2', { workers: 2 }],
])('gives the pool %j the fields of --pool %s', async (pool, option, ml) => {
  const file = `pools: {${pool}, web: {workers: 1}, Old: {workers: 1}}`;
  expect(await changeOf(file, { pool: [option], removePool: ['old'] })).toEqual(
    {
      pools: { ml, web: { workers: 1 }, old: null },
    },
  );
});

it('takes an empty field of the file as not given', async () => {
  expect(
    await changeOf('labels:\npools:', { label: ['a=b'], pool: ['ml=2'] }),
  ).toEqual({ labels: { a: 'b' }, pools: { ml: { workers: 2 } } });
});

it.each([
  ['pools', '[{name: web}]', { pool: ['ml=2'] }],
  ['pools.ml', 'gpu', { pool: ['ml=2'] }],
  ['proxy', 'http_proxy=http://proxy:3128', { proxyBypass: '.corp' }],
])('refuses to discard %s: %s for an option', async (path, value, options) => {
  const file = `${path.replace('.', ':\n  ')}: ${value}`;
  await expect(changeOf(file, options)).rejects.toThrow(`--file: ${path} `);
});
