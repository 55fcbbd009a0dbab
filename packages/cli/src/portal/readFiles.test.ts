import { Readable } from 'node:stream';
import { parseClusterRequest } from 'backstage-plugin-hosted-clusters-common';
import { readFieldsFile } from './readFiles';

const read = file =>
  readFieldsFile('-', { stdin: Readable.from([Buffer.from(file)]) });

it('gives text that looks like a number or a boolean as it was typed', async () => {
  const fields = await read(`
name: 0042
owner: 007
profile: 1e3
version: 4.20
reason: 1.50
labels:
  <<: { cost-center: 0042 }
  release: 1.10
  commit: 1234e56
  account: 12345678901234567890
  billed: True
  010: 0x1F
pools: { 01: { type: 02, workers: 1 } }
proxy: { httpProxy: "http://proxy.example.com:3128", username: 0815, password: 012345 }
pullSecret: { auths: { quay.io: { username: 01, password: 1.0 } } }
maintenanceWindow: { start: 22.30, end: 6 }
`);

  expect(parseClusterRequest(fields)).toMatchObject({
    findings: [],
    request: {
      name: '0042',
      owner: 'group:default/007',
      profile: '1e3',
      version: '4.20',
      reason: '1.50',
      labels: {
        'cost-center': '0042',
        release: '1.10',
        commit: '1234e56',
        account: '12345678901234567890',
        billed: 'True',
        '010': '0x1F',
      },
      pools: { '01': { type: '02', workers: 1 } },
      proxy: { httpProxy: 'http://0815:012345@proxy.example.com:3128' },
      pullSecret: { auths: { 'quay.io': { username: '01', password: '1.0' } } },
      maintenanceWindow: { start: '22:30', end: '06:00' },
    },
  });
});

it('keeps removals, and the numbers and booleans of other fields', async () => {
  const fields = {
    labels: { old: null },
    proxy: null,
    lifetime: { hours: 8 },
    protected: false,
    admission: { pluginConfig: { Limit: { percent: 25, enabled: true } } },
  };
  expect(await read(JSON.stringify(fields))).toEqual(fields);
});
