import {
  parseClusterRequest,
  parseClusterSettings,
} from '../parseClusterRequest';
import { parseProxyChange } from './parseProxyChange';

const REQUEST = { name: 'demo', owner: 'team-a', profile: 'dev' };
const PROXY = 'http://proxy.example.com:3128';
const JANE = 'http://jane:hunter2@proxy.example.com:3128';
const JOE = 'http://joe:hunter3@secure.example.com:3129';
const ALL = {
  httpProxy: JANE,
  httpsProxy: JOE,
  noProxy: 'localhost,.example.com',
};

const parse = (proxy, profileProxy?) =>
  parseClusterRequest(
    { ...REQUEST, proxy },
    { proxyOfProfile: () => profileProxy },
  );
const accepted = proxy => ({
  request: expect.objectContaining({ proxy }),
  findings: [],
});

describe('pasted settings', () => {
  it.each([
    `export https_proxy=${JANE}`,
    `HTTPS_PROXY="${JANE}"`,
    `export HTTPS_PROXY='${JANE}';`,
    'https_proxy=jane:hunter2@proxy.example.com:3128',
    `"https_proxy=${JANE}"`,
    `set "HTTPS_PROXY=${JANE}"`,
    `$env:HTTPS_PROXY = "${JANE}"`,
    `$ export https_proxy=${JANE} # the office`,
    `Environment="HTTPS_PROXY=${JANE}"`,
    `httpsProxy: ${JANE}`,
    `"httpsProxy": "${JANE}",`,
    `“${JANE}”`,
    `export http_proxy=${JANE}`,
  ])('read %s as that URL', httpsProxy => {
    expect(parse({ httpsProxy })).toEqual(accepted({ httpsProxy: JANE }));
  });

  it.each([
    'NO_PROXY=localhost,.example.com',
    'export no_proxy="localhost, .example.com"',
    "noProxy: 'localhost,*.example.com'",
    '“localhost,.example.com”',
  ])('read %s as that list', noProxy => {
    expect(parse({ noProxy })).toEqual(accepted({ noProxy: ALL.noProxy }));
  });

  const lines = [
    `http_proxy=${JANE}`,
    `https_proxy="${JOE}"`,
    `no_proxy='${ALL.noProxy}'`,
  ];
  it.each([
    lines.map(line => `export ${line}\r\n`).join(''),
    lines.map(line => `export ${line}`).join(' '),
    lines.map(line => `export ${line}`).join('; '),
    `export ${lines.join(' \\\n  ')}`,
    `# Office\n# http_proxy=http://old.example.com\n\n${lines.join('\n')}`,
    `${lines.join('\n')}\nHTTP_PROXY=$http_proxy\nNO_PROXY="\${no_proxy}"\nftp_proxy=$http_proxy`,
    `[Service]\nEnvironment="HTTP_PROXY=${JANE}" "HTTPS_PROXY=${JOE}"\nEnvironment="NO_PROXY=${ALL.noProxy}"`,
    `proxy:\n  httpProxy: ${JANE}\n  httpsProxy: ${JOE}\n  noProxy: ${ALL.noProxy}\n`,
    JSON.stringify(ALL),
    JSON.stringify(ALL, undefined, 2),
  ])('give each URL its own login, wherever %j is pasted', text => {
    for (const proxy of [
      text,
      { httpProxy: text },
      { httpsProxy: text },
      { noProxy: text },
    ]) {
      expect(parse(proxy)).toEqual(accepted(ALL));
    }
  });

  it('keep a $ between single quotes, and in a bare URL', () => {
    const url = 'http://jane:a$b@proxy.example.com';
    for (const httpProxy of [url, `http_proxy='${url}'`]) {
      expect(parse({ httpProxy })).toEqual(accepted({ httpProxy: url }));
    }
  });

  it.each([
    ['export http_proxy=http://$USER:$hunter2@proxy.example.com', /variable/],
    [
      'export http_proxy="http://jane:${hunter2}@proxy.example.com"',
      /variable/,
    ],
    [`http_proxy=${JANE}\nHTTP_PROXY=${JOE}`, /httpProxy two different values/],
    [`http_proxy=${JANE}\ncurl -U jane:hunter2 example.com`, /Line 2/],
    [`no_proxy=localhost\nhtps_proxy=${JANE}`, /Line 2/],
    [`all_proxy=${JANE}`, /all_proxy/],
    [`export http_proxy="${JANE}`, /quote/],
    ["'jane:hunter2@proxy.example.com", /quote/],
    ['PROXY=jane:hunter2@proxy.example.com:3128', /before the address/],
    [`--proxy ${JANE}`, /before the address/],
    ['http:jane:hunter2@proxy.example.com', /before the address/],
    ['http://***@proxy.example.com', /hidden/],
    ['http://jane:*****@proxy.example.com', /hidden/],
  ])('are refused for %j, which is not repeated', (httpProxy, cause) => {
    const result = parse({ httpProxy });
    expect(result.findings).toEqual([
      {
        severity: 'error',
        field: 'proxy.httpProxy',
        message: expect.stringMatching(cause),
      },
    ]);
    expect(JSON.stringify(result)).not.toMatch(/hunter|jane/);
  });

  it('do not overrule a field that says otherwise', () => {
    expect(
      parse({ httpProxy: lines.join('\n'), noProxy: 'other.example.com' })
        .findings,
    ).toMatchObject(
      [{ field: 'proxy.httpProxy', message: /noProxy/ }].map(
        ({ field, message }) => ({
          field,
          message: expect.stringMatching(message),
        }),
      ),
    );
  });

  it('are not seen in a host that is named like a setting', () => {
    expect(parse({ httpProxy: 'httpproxy:3128' })).toEqual(
      accepted({ httpProxy: 'http://httpproxy:3128' }),
    );
  });
});

describe('a user and password beside the URLs', () => {
  const login = { username: ' me@corp ', password: 'p/w# $&' };
  const url = 'http://me%40corp:p%2Fw%23%20%24%26@proxy.example.com:3128';

  it('go into each URL', () => {
    expect(
      parse({
        ...login,
        httpProxy: 'proxy.example.com:3128',
        httpsProxy: `https_proxy=${PROXY}`,
      }),
    ).toEqual(accepted({ httpProxy: url, httpsProxy: url }));
  });

  it('lose what was copied along and cannot be seen', () => {
    const password = `\ufeff${login.password}\u200b\r\n`;
    expect(parse({ ...login, password, httpProxy: PROXY })).toEqual(
      accepted({ httpProxy: url }),
    );
  });

  it.each([PROXY, JANE])("go into the profile's URL %s", httpsProxy => {
    expect(parse(login, { httpsProxy, noProxy: 'a' })).toEqual(
      accepted({ httpsProxy: url }),
    );
  });

  it.each([
    [{ username: 'jane', password: 'hunter2' }, 'proxy', /no proxy URL/],
    [{ httpProxy: PROXY, password: 'hunter2' }, 'proxy.username', /user/],
    [{ httpProxy: PROXY, username: 'jane:hunter2' }, 'proxy.username', /colon/],
    [
      { httpProxy: PROXY, username: 'jane', password: '***' },
      'proxy.password',
      /missing/,
    ],
    [
      { httpProxy: PROXY, username: 'jane', password: '\ud800' },
      'proxy.password',
      /character/,
    ],
    [
      { httpProxy: PROXY, username: 'jane', password: null },
      'proxy.password',
      /quote/,
    ],
    [{ httpProxy: JANE, username: 'joe' }, 'proxy.httpProxy', /both/],
  ])('are refused in %j', (proxy, field, cause) => {
    const { findings } = parse(proxy);
    expect(findings).toEqual([
      { severity: 'error', field, message: expect.stringMatching(cause) },
    ]);
    expect(JSON.stringify(findings)).not.toContain('hunter');
  });

  it('are not taken for removed while a URL keeps them', () => {
    const findingsOf = proxy =>
      parseProxyChange({ username: null, ...proxy }, { httpProxy: JANE })
        .findings;
    expect(findingsOf({})).toMatchObject([{ field: 'proxy.username' }]);
    expect(findingsOf({ httpProxy: PROXY })).toEqual([]);
  });

  it("of a profile stay with the profile's URLs, so a request's own proxy is never sent them", () => {
    expect(
      parseClusterSettings({ proxy: { ...login, httpProxy: PROXY } }),
    ).toEqual({
      settings: { proxy: { httpProxy: url } },
      findings: [],
    });
  });
});
