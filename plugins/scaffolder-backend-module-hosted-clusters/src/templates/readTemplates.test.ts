import { validate } from 'jsonschema';
import { REQUEST } from '../__testUtils__/mockApi';
import { requestInputs } from '../request/schemas';
import { readTemplates } from './readTemplates';

let templates;
beforeAll(async () => {
  templates = Object.fromEntries(
    (await readTemplates()).map(({ metadata, spec }) => [metadata.name, spec]),
  );
});

const createAccepts = values =>
  validate(
    { ...REQUEST, ...values },
    templates['create-hosted-cluster'].parameters[0],
  ).valid;

it.each(['create', 'update', 'delete'])(
  'hands each parameter of %s-hosted-cluster to its action',
  verb => {
    const { parameters, steps } = templates[`${verb}-hosted-cluster`];
    const names = Object.keys(parameters[0].properties).filter(
      name => name !== 'pullSecret',
    );
    expect(steps).toEqual([
      expect.objectContaining({
        action: `hosted-clusters:cluster:${verb}`,
        input: Object.fromEntries(
          names.map(name => [name, `\${{ parameters.${name} }}`]),
        ),
      }),
    ]);
  },
);

it('offers every field of a request', () => {
  expect(
    Object.keys(templates['create-hosted-cluster'].steps[0].input),
  ).toEqual(Object.keys(requestInputs));
});

it.each([
  { pullSecret: '{"auths":{}}' },
  { pullSecret: { auths: {} } },
  { sshKey: '-----BEGIN OPENSSH PRIVATE KEY-----' },
  { proxy: { httpProxy: 'http://user:password@proxy.example.com:3128' } },
  { proxy: { httpsProxy: 'user:pass/word@proxy.example.com' } },
  { proxy: { httpsProxy: 'http://user://word@proxy.example.com' } },
  { proxy: 'http://user:password@proxy.example.com:3128' },
  { proxy: ['http://user:password@proxy.example.com:3128'] },
  { proxy: { HTTPS_PROXY: 'http://user:password@proxy.example.com:3128' } },
  { proxy: { httpProxy: 'proxy.example.com', password: 'hunter2' } },
  { proxy: { httpProxy: { host: 'proxy.example.com', password: 'hunter2' } } },
  { proxy: { noProxy: ['http://user:password@proxy.example.com'] } },
  { proxy: { trustedCA: '-----BEGIN PRIVATE KEY-----' } },
  { proxy: { trustedCA: ['-----BEGIN PRIVATE KEY-----'] } },
  { sshKey: ['-----BEGIN OPENSSH PRIVATE KEY-----'] },
  { sshKey: { private: '-----BEGIN OPENSSH PRIVATE KEY-----' } },
])('refuses %j, which would be stored with the task', values => {
  expect(createAccepts(values)).toBe(false);
});

it.each([
  { pullSecret: '', sshKey: '', proxy: '' },
  { sshKey: 'ssh-ed25519 AAAA laptop\r\n' },
  { proxy: {} },
  { proxy: 'proxy.example.com:3128' },
  { proxy: { httpsProxi: 'proxy.example.com:3128' } },
  { proxy: { httpProxy: null, noProxy: ['::1', '.example.com'] } },
  {
    proxy: {
      trustedCA: '# Issuer: ca@example.com\n-----BEGIN CERTIFICATE-----',
    },
  },
  { proxy: { httpProxy: 'http://user@proxy.example.com:3128', noProxy: [] } },
  { version: 4.2, workers: '3', memory: 2048, lifetime: 30 },
])('leaves %j for the backend to judge', values => {
  expect(createAccepts(values)).toBe(true);
});
