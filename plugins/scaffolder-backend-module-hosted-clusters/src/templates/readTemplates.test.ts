import { generateKeyPairSync } from 'node:crypto';
import { rootCertificates } from 'node:tls';
import { validate } from 'jsonschema';
import { REQUEST } from '../__testUtils__/mockApi';
import { requestInputs, waitingInputs } from '../request/schemas';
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
    const names = Object.keys(parameters[0].properties);
    expect(steps).toEqual([
      expect.objectContaining({
        action: `hosted-clusters:cluster:${verb}`,
        input: {
          ...Object.fromEntries(
            names.map(name => [name, `\${{ parameters.${name} }}`]),
          ),
          ...(verb === 'update' && {
            pullSecret: '${{ parameters.pullSecret or secrets.pullSecret }}',
          }),
        },
      }),
    ]);
  },
);

it.each(['sshKey', 'proxy'])('guards %s alike in both templates', field => {
  const [create, update] = ['create', 'update'].map(
    verb => templates[`${verb}-hosted-cluster`].parameters[0].properties[field],
  );
  expect(update).toEqual(create);
});

it('stores no pull secret with a change', () => {
  const accepts = pullSecret =>
    validate(
      { cluster: 'demo', pullSecret },
      templates['update-hosted-cluster'].parameters[0],
    ).valid;
  expect(['***', 'none', '{"auths":{}}', { auths: {} }].map(accepts)).toEqual([
    true,
    true,
    false,
    false,
  ]);
});

it('checks the manifests that it will deploy before it makes a cluster', () => {
  const { steps } = templates['deploy-to-new-hosted-cluster'];
  const deploy = steps.find(({ id }) => id === 'deployManifests');
  expect(
    steps.slice(
      0,
      steps.findIndex(({ id }) => id === 'create'),
    ),
  ).toContainEqual(
    expect.objectContaining({
      if: deploy.if,
      action: deploy.action,
      input: expect.objectContaining({
        path: deploy.input.path,
        checkOnly: true,
      }),
    }),
  );
});

it.each([
  ['registry.example.com:5000/team/my_app:1.2@sha256:0a1b ', true],
  ['', true],
  ['docker pull nginx:1.27', false],
  ['https://quay.io/team/app', false],
])('judges the image %j before it makes a cluster', (image, valid) => {
  const [, application] = templates['deploy-to-new-hosted-cluster'].parameters;
  expect(validate({ image }, application).valid).toBe(valid);
});

it('offers every field of a request', () => {
  expect(
    Object.keys(templates['create-hosted-cluster'].steps[0].input).sort(),
  ).toEqual(
    [
      ...Object.keys({ ...requestInputs, ...waitingInputs }),
      'pullSecret',
    ].sort(),
  );
});

it.each([
  { pullSecret: '{"auths":{}}' },
  { pullSecret: { auths: {} } },
  { sshKey: '-----BEGIN OPENSSH PRIVATE KEY-----' },
  { proxy: { httpProxy: 'http://user:password@proxy.example.com:3128' } },
  { proxy: { httpsProxy: 'user:pass/word@proxy.example.com' } },
  { proxy: { httpsProxy: 'http://user://word@proxy.example.com' } },
  { proxy: 'http://user:password@proxy.example.com:3128' },
  { proxy: 'no_proxy=a\nexport https_proxy="http://user:password@proxy"' },
  { proxy: { httpProxy: 'http://token@proxy.example.com:3128' } },
  { proxy: 'token@proxy.example.com:3128' },
  { proxy: { username: 'user:password' } },
  { proxy: { httpProxy: 'proxy.example.com:3128:user:password' } },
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
  { proxy: { noProxy: 'a.example.com:443,fd00:1234:abcd:1::/64' } },
  { pullSecret: '***', proxy: { httpProxy: 'http://***@proxy:3128' } },
  { proxy: { username: 'jane@corp' } },
  { proxy: 'proxy.example.com:3128' },
  { proxy: { httpsProxi: 'proxy.example.com:3128' } },
  { proxy: { httpProxy: null, noProxy: ['::1', '.example.com'] } },
  {
    proxy: {
      trustedCA: '# Issuer: ca@example.com\n-----BEGIN CERTIFICATE-----',
    },
  },
  { proxy: { httpProxy: 'http://proxy.example.com:3128', noProxy: [] } },
  { version: 4.2, workers: '3', memory: 2048, lifetime: 30 },
])('leaves %j for the backend to judge', values => {
  expect(createAccepts(values)).toBe(true);
});

describe('an encoded private key', () => {
  const key = generateKeyPairSync('ed25519').privateKey.export({
    type: 'pkcs8',
    format: 'pem',
  });
  const [certificate] = rootCertificates;
  const wrapped = text => btoa(text).replace(/.{76}/g, '$&\r\n');
  /** At every place in a line of base64. */
  const shifted = text =>
    Array.from({ length: 57 }, (_, at) =>
      wrapped(`${'#'.repeat(at)}\n${text}`),
    );
  const forms = Object.entries({
    'in base64': [btoa(key)],
    'in wrapped base64': shifted(key),
    'in base64 twice': [btoa(btoa(key))],
    'without its first and last line': [
      btoa('openssh-key-v1\0\0\0\0\x04none'),
      ...[
        ['ed25519', {}, ['pkcs8']],
        ['rsa', { modulusLength: 1024 }, ['pkcs1', 'pkcs8']],
        ...['P-256', 'P-384', 'P-521'].map(namedCurve => [
          'ec',
          { namedCurve },
          ['sec1', 'pkcs8'],
        ]),
      ].flatMap(([algorithm, options, types]) =>
        types.map(type =>
          generateKeyPairSync(algorithm, options)
            .privateKey.export({ type, format: 'der' })
            .toString('base64'),
        ),
      ),
    ],
    'behind a certificate': shifted(`${certificate}\n${key}`),
    'as a Secret shows it': [
      `tls.crt: ${btoa(certificate)}\ntls.key: ${btoa(key)}`,
      `ssh-publickey: ${btoa('ssh-rsa AAAA')}\nssh-privatekey: ${btoa(key)}`,
    ],
    "in PuTTY's format": [btoa('PuTTY-User-Key-File-3: ssh-ed25519\n')],
  });

  it.each(forms)('is refused %s', (_, texts) => {
    const accepted = texts
      .flatMap(text => [
        { sshKey: text },
        { sshKey: `ssh-ed25519 AAAA laptop\n${text}` },
        { proxy: text },
        { proxy: { httpsProxy: text } },
        { proxy: { noProxy: [text] } },
        { proxy: { trustedCA: text } },
        { proxy: { trustedCa: text } },
      ])
      .filter(createAccepts);

    expect(accepted).toEqual([]);
  });

  it('is not seen in public keys or in certificates', () => {
    const publicKey = `ssh-ed25519 ${btoa(`\0\0\0\x0bssh-ed25519${'k'.repeat(36)}`)}`;
    const refused = [
      { sshKey: `"${publicKey}"` },
      { sshKey: ` ${publicKey} SHA256:${'a'.repeat(43)}\r\n\r\n${publicKey}` },
      ...[
        ...rootCertificates,
        ...rootCertificates.map(wrapped),
        ...shifted(certificate),
      ].map(trustedCA => ({
        proxy: { trustedCA },
      })),
    ].filter(values => !createAccepts(values));

    expect(refused).toEqual([]);
  });
});
