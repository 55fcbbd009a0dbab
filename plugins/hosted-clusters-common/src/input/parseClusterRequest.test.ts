import * as fc from 'fast-check';
import { parseClusterRequest } from './parseClusterRequest';

jest.setTimeout(120_000);

const REQUIRED = {
  name: 'shop',
  owner: 'group:default/team-a',
  profile: 'dev',
};
const PROXY = 'http://proxy.example.com:3128';
const SSH_KEY = `ssh-ed25519 ${btoa(`\0\0\0\x0bssh-ed25519\0\0\0\x20${'k'.repeat(32)}`)} me@example.com`;
const SECRET = { auths: { 'quay.io': { auth: 'aHVudGVyMg==' } } };
const SECRET_JSON = JSON.stringify(SECRET);

/** The parser reads only a certificate's armour. */
const pem = filler =>
  `-----BEGIN CERTIFICATE-----\n${btoa(`0${filler.repeat(59)}`).replace(/.{64}/, '$&\n')}\n-----END CERTIFICATE-----\n`;
const BUNDLE = pem('a') + pem('b');
const privateKey = kind =>
  `-----BEGIN ${kind}PRIVATE KEY-----\nhunter2\n-----END ${kind}PRIVATE KEY-----`;

function withField(field, value) {
  const [group, key] = field.split('.');
  return { ...REQUIRED, [group]: key ? { [key]: value } : value };
}

const ORDINARY = [
  ['name', 'team-a', ['Team-A', ' TEAM-A\n', '\u200bteam-a\u00a0']],
  ['profile', 'dev', ['Dev', '\tdev ']],
  [
    'owner',
    'group:default/team-a',
    ['team-a', 'Group:Default/Team-A', 'group:team-a', 'default/Team-A'],
  ],
  [
    'version',
    '4.20.8',
    ['v4.20.8', 'V4.20.8', '"4.20.8"', '4.20.8-multi', 'OpenShift 4.20.8'],
  ],
  [
    'version',
    '4.20',
    [
      'v4.20',
      'stable-4.20',
      'Fast-4.20',
      'eus-4.20',
      'candidate-4.20',
      '4.20.x',
      '4.20.z',
      '4.20.*',
    ],
  ],
  ['version', 'latest', ['Latest', ' LATEST ', 'stable']],
  ['arch', 'arm64', ['aarch64', 'ARM64', 'AArch64', 'linux/arm64']],
  ['arch', 'amd64', ['x86_64', 'x86-64', 'X86_64', 'AMD64', 'x64']],
  ['workers', 3, ['3', ' 3 ', '03', '3.0']],
  ['cores', 4, ['4', ' 4\n']],
  [
    'memory',
    '8Gi',
    [
      '8GiB',
      '8GB',
      '8g',
      '8G',
      '8 Gi',
      '8 gb',
      '8gi',
      '8192Mi',
      '8192MiB',
      '8192 MB',
      '8192M',
      '8.0Gi',
      '8 gigabytes',
    ],
  ],
  ['memory', '1536Mi', ['1.5Gi', '1.5 GB']],
  [
    'lifetime',
    '8h',
    [
      '8 hours',
      '8 Hours',
      '8H',
      '8 hrs',
      'PT8H',
      'pt8h',
      '480m',
      '480 minutes',
      'PT480M',
      '28800s',
      { hours: 8 },
    ],
  ],
  ['lifetime', '2d', ['2 days', 'P2D', '48h', 'P1DT24H']],
  ['lifetime', '7d', ['1w', '1 week', 'P1W']],
  [
    'lifetime',
    '2h15m',
    [
      '2h 15m',
      'PT2H15M',
      '2 hours, 15 minutes',
      '2 hours and 15 minutes',
      '2.25h',
    ],
  ],
  [
    'proxy.httpProxy',
    PROXY,
    [
      'proxy.example.com:3128',
      `${PROXY}/`,
      'HTTP://Proxy.Example.COM:3128',
      `"${PROXY}"`,
    ],
  ],
  [
    'proxy.httpsProxy',
    'http://proxy.testlab.local:80',
    ['proxy.testlab.local:80/'],
  ],
  [
    'proxy.httpsProxy',
    'https://[2001:db8::1]:3129',
    ['HTTPS://[2001:DB8::1]:3129/'],
  ],
  [
    'proxy.httpsProxy',
    'http://User%40corp:p%2Fw@proxy.example.com:3128',
    ['User%40corp:p%2Fw@PROXY.example.com:3128/'],
  ],
  [
    'proxy.noProxy',
    'a.example.com,.b.example.com,192.0.2.0/24',
    [
      ...[', ', ' ', ';', ' | ', '\n', '\r\n', '\t', ',,'].map(gap =>
        ['a.example.com', '.b.example.com', '192.0.2.0/24', ''].join(gap),
      ),
      'A.Example.COM,*.b.example.com,a.example.com,.b.example.com,192.0.2.0/24',
      '["a.example.com", "*.b.example.com", "192.0.2.0/24"]',
      '[a.example.com, .b.example.com, 192.0.2.0/24]',
      '"a.example.com,.b.example.com,192.0.2.0/24"',
      ['a.example.com', ' .b.example.com;192.0.2.0/24', ''],
    ],
  ],
  [
    'proxy.noProxy',
    '::1,[fd00::2]:443,a.example.com:8443',
    ['[::1] [FD00::2]:443 a.example.com.:8443'],
  ],
  ['proxy.noProxy', '*', [' * ', '*,', ['*']]],
  [
    'proxy.trustedCA',
    BUNDLE,
    [
      BUNDLE.replaceAll('\n', '\r\n'),
      BUNDLE.replaceAll('\n', '\n\n  '),
      BUNDLE.replaceAll('\n', ' '),
      BUNDLE.replaceAll('\n', '\\n'),
      `subject=CN=Root\n${pem('a')}# The next one\n${pem('b')}The end`,
      btoa(BUNDLE),
    ],
  ],
  [
    'sshKey',
    SSH_KEY,
    [`${SSH_KEY}\n`, `${SSH_KEY}\r\n`, `\ufeff${SSH_KEY.replace(' ', '\t ')}`],
  ],
  [
    'pullSecret',
    SECRET,
    [
      SECRET_JSON,
      JSON.stringify(SECRET, null, 2).replaceAll('\n', '\r\n'),
      `\ufeff${SECRET_JSON}\n`,
      btoa(SECRET_JSON),
      btoa(`${SECRET_JSON}\n`).replace(/.{20}/g, '$&\n'),
      JSON.stringify(SECRET_JSON),
      `'${SECRET_JSON}'`,
      SECRET_JSON.replaceAll('"', '\\"'),
    ],
  ],
  [
    'network.clusterCidr',
    '10.132.0.0/14,fd01::/48',
    ['10.132.0.0/14, FD01:0::/48', ['10.132.0.0/14', 'fd01::/48']],
  ],
  [
    'admission',
    { pluginOrderOverride: ['a'] },
    ['{"pluginOrderOverride": ["a"]}', '  pluginOrderOverride:\n    - a\n'],
  ],
  ['notifications', false, ['false', 'False']],
];

const WRONG = [
  [
    'name',
    /lower-case letters/,
    [
      'my.cluster',
      'my_cluster',
      'café',
      'my cluster',
      '-shop',
      'shop-',
      '\u212aelvin',
      'a\nb',
    ],
  ],
  ['name', /at most 63/, ['a'.repeat(64)]],
  ['name', /required/, ['', '  ', null]],
  ['owner', /owned by a group/, ['user:default/guest']],
  ['owner', /Expected a group/, ['team a', 'a/b/c', 7]],
  ['version', /Quote it/, [4.2, 4.19, 4]],
  [
    'version',
    /profile supplies the image/,
    ['quay.io/openshift-release-dev/ocp-release:4.20.8-multi'],
  ],
  ['version', /Expected a version/, ['newest', '4,20', '>=4.20']],
  ['arch', /amd64 \(x86_64\), arm64/, ['arm', 'x86', 'multi', 64]],
  [
    'workers',
    /whole number/,
    [-1, 2.5, '-1', '2.5', 'three', '0x3', '1e2', true, [3], NaN],
  ],
  ['cores', /1 or more/, [0, '500m']],
  ['memory', /needs a unit.*2Gi/, ['2048', 2048, '2147483648']],
  ['memory', /millibytes.*512Mi/, ['512m', '512 m']],
  ['memory', /needs a unit.*8Gi/, [8, '8192m']],
  ['memory', /8Gi/, ['8 bananas', '-8Gi', '0Gi', 'lots', '8,5Gi']],
  ['lifetime', /needs a unit.*30m.*30h.*30d/, [30, '30']],
  ['lifetime', /no fixed length/, ['1 month', '3M', 'P1M', '1y']],
  ['lifetime', /8h/, ['-8h', '0h', 'for ever', '8h30']],
  [
    'proxy.httpProxy',
    /percent-encoded/,
    ['/', '#', '@', '?', ' ', '%'].map(
      raw => `http://user:hunter2${raw}x@proxy.example.com:3128`,
    ),
  ],
  [
    'proxy.httpsProxy',
    /PAC/,
    [
      'http://example.com/proxy.pac',
      'http://wpad/wpad.dat',
      'http://example.com:8080/PROXY.PAC?v=2',
    ],
  ],
  ['proxy.httpProxy', /SOCKS/, ['socks5://proxy.example.com:1080']],
  [
    'proxy.httpProxy',
    /port/,
    ['proxy.example.com:99999', 'http://user:hunter2'],
  ],
  [
    'proxy.httpProxy',
    /host is not valid/,
    [
      'http://',
      'http://http://proxy.example.com',
      'proxy example',
      '192.0.2.300:3128',
    ],
  ],
  [
    'proxy.noProxy',
    /only alone.*\.example\.com/,
    ['*,example.com', ['example.com', '*']],
  ],
  [
    'proxy.noProxy',
    /192\.0\.2\.0\/24/,
    [
      '192.0.2.',
      '192.0.2.*',
      '192.*.2.*',
      '192.0.2.1-192.0.2.9',
      '<local>',
      '<LOCAL>',
    ],
  ],
  ['proxy.noProxy', /10\.0\.0\.0\/8/, ['10.*', '10.*.*.*', '10.']],
  [
    'proxy.noProxy',
    /alone: a\.example\.com/,
    ['http://a.example.com', 'HTTPS://a.example.com/path'],
  ],
  [
    'proxy.noProxy',
    /Write \.example\.com/,
    ['*example.com', 'a.*.example.com'],
  ],
  ['proxy.noProxy', /not repeated/, ['http://user:hunter2@a.example.com']],
  [
    'proxy.trustedCA',
    /no certificate/,
    ['hunter2', '-----BEGIN CERTIFICATE REQUEST-----'],
  ],
  ['proxy.trustedCA', /Certificate 2 is cut short/, [BUNDLE.slice(0, -30)]],
  [
    'proxy.trustedCA',
    /does not start with/,
    [
      BUNDLE.slice(BUNDLE.indexOf('-----BEGIN') + 5),
      BUNDLE + BUNDLE.replaceAll('CERTIFICATE', 'TRUSTED CERTIFICATE'),
    ],
  ],
  ['proxy.trustedCA', /private key/, [BUNDLE + privateKey('')]],
  [
    'sshKey',
    /private key/,
    [
      ...['OPENSSH ', 'RSA ', 'EC ', ''].map(privateKey),
      btoa(privateKey('')),
      'PuTTY-User-Key-File-3: hunter2',
    ],
  ],
  [
    'sshKey',
    /not an SSH public key/,
    ['hunter2', '~/.ssh/id_rsa.pub', `${SSH_KEY}\nruncmd: [hunter2]`],
  ],
  [
    'pullSecret',
    /typographic quote at line 1, column 2/,
    ['{“auths”: “hunter2”}'],
  ],
  ['pullSecret', /not JSON.*line 2, column 11/, ['{\n "auths": hunter2}']],
  ['pullSecret', /ends too early/, ['{"auths": {"a": "hunter2"']],
  [
    'pullSecret',
    /no "auths".*position/,
    ['{"quay.io": {"auth": "hunter2"}}', '[]', { auths: 'hunter2' }],
  ],
  [
    'pullSecret',
    /has a login in it/,
    [{ auths: { 'https://bob:hunter2@quay.io': { auth: btoa('a:b') } } }],
  ],
  ['pullSecret', /Entry 1 .* no "auth"/, [{ auths: { 'quay.io': {} } }]],
  [
    'network.clusterCidr',
    /Did you mean 10\.132\.0\.0\/14/,
    ['10.132.0.5/14', '10.133.0.0/14'],
  ],
  ['network.serviceCidr', /Did you mean fd02::\/112/, ['fd02::5/112']],
  [
    'network.clusterCidr',
    /CIDR form|prefix length/,
    ['10.132.0.0', '10.132/14', '10.132.0.0/33', '010.132.0.0/14'],
  ],
  ['network.clusterCidr', /one IPv4 and one IPv6/, ['10.0.0.0/14,10.4.0.0/14']],
  ['admission', /line \d+, column/, ['a: [b']],
  ['admission', /"__proto__" is not allowed/, ['{"__proto__": {"a": 1}}']],
];

const rowsOf = table =>
  table.flatMap(([field, result, forms]) =>
    forms.map(typed => [field, typed, result]),
  );

it.each(rowsOf(ORDINARY))(
  'reads %s typed as %j in its clean form',
  (field, typed, clean) => {
    expect(parseClusterRequest(withField(field, typed))).toEqual({
      request: withField(field, clean),
      findings: [],
    });
  },
);

it.each(rowsOf(WRONG))(
  'refuses %s typed as %j with the cause, and repeats no secret',
  (field, typed, cause) => {
    const result = parseClusterRequest(withField(field, typed));
    expect(result.findings).toEqual([
      { severity: 'error', field, message: expect.stringMatching(cause) },
    ]);
    expect(result.request).not.toHaveProperty(field);
    expect(JSON.stringify(result)).not.toContain('hunter2');
  },
);

const OPTIONAL = [...new Set(ORDINARY.map(([field]) => field))].filter(
  field => !(field in REQUIRED),
);

it.each([...OPTIONAL, 'proxy', 'network'])(
  'takes a blank %s for one that is not given',
  field => {
    for (const blank of ['', ' \n', null]) {
      expect(parseClusterRequest(withField(field, blank))).toEqual({
        request: REQUIRED,
        findings: [],
      });
    }
  },
);

it.each([
  ['worker', 'Did you mean "workers"'],
  ['ssh_key', 'Did you mean "sshKey"'],
  ['proxy.HTTP_PROXY', 'Did you mean "httpProxy"'],
  ['memroy', 'The fields are: name'],
  ['annotations', 'no field "annotations"'],
  ['spec', 'no field "spec"'],
])('names the unknown field %s', (field, advice) => {
  expect(parseClusterRequest(withField(field, 'x')).findings).toEqual([
    { severity: 'error', field, message: expect.stringContaining(advice) },
  ]);
});

it('repeats no piece of a password that noProxy splits', () => {
  const { findings } = parseClusterRequest(
    withField('proxy.noProxy', 'http://user:hunter2,x@a.example.com, 192.0.2.'),
  );
  expect(findings.map(({ message }) => message)).toEqual([
    expect.stringMatching(/^Entry 1 .*not repeated/),
    expect.stringMatching(/^Entry 2 .*not repeated/),
    expect.stringContaining('192.0.2.0/24'),
  ]);
});

it('reports every mistake at once, and keeps the fields that are right', () => {
  const { request, findings } = parseClusterRequest({
    name: 'a_b',
    workers: -1,
    memory: '8GB',
    proxy: { noProxy: '<local>' },
  });
  expect(findings.map(({ field }) => field)).toEqual([
    'name',
    'owner',
    'profile',
    'workers',
    'proxy.noProxy',
  ]);
  expect(request).toEqual({ memory: '8Gi' });
});

describe('limits', () => {
  const nested = levels =>
    Array.from({ length: levels }).reduce(inner => ({ a: inner }), 1);
  const hosts = length =>
    Array.from({ length }, (_, index) => `h${index}.example.com`);
  const messages = (field, value) =>
    parseClusterRequest(withField(field, value)).findings.map(
      ({ message }) => message,
    );

  it('takes 32 levels, of which the request is one, and no more', () => {
    expect(messages('admission', nested(31))).toEqual([]);
    for (const deep of [
      nested(32),
      nested(100_000),
      '['.repeat(5_000) + ']'.repeat(5_000),
    ]) {
      expect(messages('admission', deep)).toEqual([
        expect.stringContaining('32 levels'),
      ]);
    }
  });

  it('takes 1,000 entries and no more, as a list or as text', () => {
    expect(messages('proxy.noProxy', hosts(1_000))).toEqual([]);
    for (const long of [hosts(1_001), hosts(1_001).join()]) {
      expect(messages('proxy.noProxy', long)).toEqual([
        expect.stringContaining('limit is 1000'),
      ]);
    }
  });

  it.each(ORDINARY.map(([field]) => field))(
    'refuses a megabyte of one character in %s briefly',
    field => {
      for (const character of ['a', '1', '"', '[', '*.', '\\']) {
        const said = messages(
          field,
          character.repeat(1_000_000 / character.length),
        );
        expect(said).toHaveLength(1);
        expect(said[0].length).toBeLessThan(400);
      }
    },
  );

  it('refuses YAML that would grow without end', () => {
    const lines = Array.from(
      { length: 30 },
      (_, n) => `k${n + 1}: &k${n + 1} [*k${n}, *k${n}, *k${n}]`,
    );
    expect(messages('admission', ['k0: &k0 [x]', ...lines].join('\n'))).toEqual(
      [expect.stringContaining('aliases')],
    );
  });
});

describe('properties', () => {
  const options = { seed: 20_261, numRuns: 1_500 };
  const examples = rowsOf([...ORDINARY, ...WRONG]);
  const noise = fc.oneof(
    fc.constantFrom(...' \n\t"\'.,:/@*-[]0\u200b'),
    fc.string({ unit: 'binary', maxLength: 2 }),
  );

  /** An example with a few characters put in or taken out, which is where a parser's edges are. */
  const mistyped = fc
    .tuple(
      fc.constantFrom(...examples),
      fc.array(fc.tuple(fc.nat(), fc.nat(2), noise), { maxLength: 2 }),
    )
    .map(([[field, typed], edits]) =>
      withField(
        field,
        typeof typed === 'string'
          ? edits.reduce((text, [at, cut, put]) => {
              const index = at % (text.length + 1);
              return text.slice(0, index) + put + text.slice(index + cut);
            }, typed)
          : typed,
      ),
    );
  const anything = fc
    .tuple(fc.constantFrom(...examples), fc.jsonValue())
    .map(([[field], value]) => withField(field, value));

  it('changes nothing by parsing twice', async () => {
    await fc.assert(
      fc.property(fc.oneof(mistyped, anything), body => {
        const request = { ...REQUIRED, ...parseClusterRequest(body).request };
        expect(parseClusterRequest(request)).toEqual({ request, findings: [] });
      }),
      options,
    );
  });

  it('gives a value or a finding for any input, and never throws', async () => {
    await fc.assert(
      fc.property(fc.oneof(mistyped, anything, fc.anything()), body => {
        const { request, findings } = parseClusterRequest(body);
        expect(
          findings.length > 0 ||
            Object.keys(REQUIRED).every(key => key in request),
        ).toBe(true);
        expect(
          findings.filter(({ message }) => /\p{Cc}/u.test(message)),
        ).toEqual([]);
      }),
      options,
    );
  });
});
