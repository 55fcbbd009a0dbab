import { createHash } from 'node:crypto';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { kubectlCommands } from '../../kubectl/kubectlCommands';
import { runCredential } from '../../kubectl/runCredential';
import { runUse } from '../../kubectl/runUse';
import { runCli } from '../../runCli';
import { runLogin } from '../runLogin';
import { runLogout } from '../runLogout';
import { signInCommands } from '../signInCommands';

const RUNS = {
  login: runLogin,
  logout: runLogout,
  use: runUse,
  credential: runCredential,
};
const SUBCOMMANDS = [...signInCommands, ...kubectlCommands].map(command => ({
  ...command,
  load: async () => RUNS[command.name],
}));

/**
 * A portal whose settings a test can change, and the CLI with a browser that goes wherever it is sent. A real portal
 * and a real browser are in packages/e2e.
 */
export function usePretendPortal(newHome) {
  const portal = { url: '', home: '' };
  let serial = 0;
  let challenge;

  function tokens() {
    portal.accessToken = `access-${++serial}`;
    portal.refreshToken = portal.refreshes ? `refresh-${serial}` : undefined;
    const { accessToken, refreshToken, expiresIn } = portal;
    return [
      200,
      {
        access_token: accessToken,
        refresh_token: refreshToken,
        expires_in: expiresIn,
      },
    ];
  }

  function answer({ pathname, searchParams: query }, body, authorization) {
    const clientId = `${portal.url}/api/auth/.well-known/oauth-client/cli.json`;
    if (portal.gateway) {
      return [portal.gateway];
    }
    switch (pathname.replace('/api/auth/', '')) {
      case '.well-known/openid-configuration':
        return [200, { issuer: portal.url }];
      case '.well-known/oauth-client/cli.json':
        return portal.allowsLogin ? [200, { client_id: clientId }] : [404];
      case 'v1/authorize': {
        challenge = query.get('code_challenge');
        const location = `${query.get('redirect_uri')}?state=${query.get('state')}&code=yes`;
        return query.get('client_id') === clientId
          ? [302, {}, { location }]
          : [404];
      }
      case 'v1/token': {
        const isValid = body.code
          ? createHash('sha256')
              .update(body.code_verifier)
              .digest('base64url') === challenge
          : body.refresh_token === portal.refreshToken;
        return isValid ? tokens() : [400, { error_description: 'Invalid' }];
      }
      case 'v1/revoke':
        portal.revoked.push(body.token);
        return [200];
      default:
    }
    if (!pathname.startsWith('/api/hosted-clusters/')) {
      return [404];
    }
    portal.callers.push(authorization);
    if (![portal.accessToken, 'pipeline'].includes(authorization)) {
      return [401];
    }
    const kubeconfig = JSON.stringify({
      clusters: [{ cluster: { server: portal.server } }],
      users: [{ user: { token: `cluster-${++serial}` } }],
      contexts: [{ context: { namespace: 'default' } }],
    });
    const expiresAt = new Date(Date.now() + portal.clusterTokenMs);
    return [200, { subject: 'user:default/jane', kubeconfig, expiresAt }];
  }

  const server = createServer(async (request, response) => {
    const [status, body = {}, headers = {}] = answer(
      new URL(request.url, portal.url),
      request.method === 'POST' ? await json(request) : {},
      request.headers.authorization?.replace('Bearer ', ''),
    );
    response.writeHead(status, headers).end(JSON.stringify(body));
  });
  beforeAll(async () => {
    await new Promise(listening => server.listen(0, '127.0.0.1', listening));
    portal.url = `http://127.0.0.1:${server.address().port}`;
  });
  beforeEach(() => {
    Object.assign(portal, {
      home: newHome(),
      gateway: undefined,
      allowsLogin: true,
      refreshes: true,
      expiresIn: 3600,
      clusterTokenMs: 600_000,
      // This server speaks no TLS, so it is a cluster that cannot be asked about a token.
      server: portal.url.replace('http', 'https'),
      callers: [],
      revoked: [],
    });
  });
  afterAll(() => server.close());

  portal.cli = async (line, env = {}) => {
    const output = { stdout: '', stderr: '' };
    const code = await runCli(SUBCOMMANDS, line.split(' '), {
      env: { HOME: portal.home, ...env },
      stdout: { write: text => (output.stdout += text) },
      stderr: {
        write(text) {
          output.stderr += text;
          if (text.startsWith(`${portal.url}/api/auth/v1/authorize`)) {
            // The CLI may hang up as soon as it has the code.
            fetch(text.trim()).catch(() => {});
          }
        },
      },
    });
    return { code, ...output, json: () => JSON.parse(output.stdout) };
  };
  portal.login = () => portal.cli(`login ${portal.url} --no-browser`);
  portal.credential = env =>
    portal.cli(
      `credential shop --portal ${portal.url} --server ${portal.server}`,
      env,
    );
  return portal;
}
