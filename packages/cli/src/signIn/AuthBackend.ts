import { CliError, EXIT } from '../CliError';
import { explainFailure } from '../portal/explainFailure';
import type { SignIn } from './UserFiles';

const TIMEOUT_MS = 30_000;

export const REFRESH_SETTING = 'auth.experimentalRefreshToken.enabled: true';

export interface AuthReply {
  status: number;
  location?: string;
  body: Record<string, unknown>;
  /** What it said of a refusal. */
  reason: string;
}

/** For a reply that cannot be Backstage's. */
export const answeredByGateway = (portal: string, status: number): CliError =>
  new CliError(
    `Something in front of ${portal}, such as a gateway or a single sign-on, answered with status ${status}. Check the address and your network. The CLI must reach the backend's /api without a browser.`,
    { exitCode: EXIT.unreachable },
  );

/** The OAuth endpoints of a Backstage's auth plugin. */
export class AuthBackend {
  constructor(readonly portal: string) {}

  urlOf(path: string): string {
    return `${this.portal}/api/auth/${path}`;
  }

  /** With a body, it is a POST. It throws only when the portal is away. */
  async call(path: string, json?: object): Promise<AuthReply> {
    const response = await fetch(this.urlOf(path), {
      method: json ? 'POST' : 'GET',
      headers: json && { 'content-type': 'application/json' },
      body: json && JSON.stringify(json),
      redirect: 'manual',
      signal: AbortSignal.timeout(TIMEOUT_MS),
    }).catch(error => {
      throw explainFailure(error, { url: this.portal });
    });
    const { status, headers } = response;
    const body = Object(await response.json().catch(() => undefined));
    if (status > 500 || status === 429) {
      throw new CliError(
        `The portal at ${this.portal} answered with status ${status}.`,
        { exitCode: EXIT.unreachable },
      );
    }
    return {
      status,
      body,
      location: headers.get('location') ?? undefined,
      reason:
        body.error_description ?? body.error?.message ?? `status ${status}`,
    };
  }

  /** Trades a code or a refresh token for a sign-in. */
  async requestTokens(clientId: string, grant: object): Promise<SignIn> {
    const { status, body, reason } = await this.call('v1/token', {
      ...grant,
      client_id: clientId,
    });
    const { access_token, refresh_token, expires_in = 0 } = body;
    if (typeof access_token !== 'string') {
      if (status !== 500 && !body.error && !body.error_description) {
        throw answeredByGateway(this.portal, status);
      }
      const why =
        'refresh_token' in grant && status !== 500
          ? ' It has run out, or you have since signed in from another machine.'
          : '';
      throw new CliError(
        `The portal refused the sign-in (${reason}).${why} Run: hosted-clusters login ${this.portal}`,
        { exitCode: status === 500 ? EXIT.unreachable : EXIT.refused },
      );
    }
    return {
      clientId,
      accessToken: access_token,
      expiresAt: new Date(Date.now() + Number(expires_in) * 1000).toISOString(),
      refreshToken:
        typeof refresh_token === 'string' ? refresh_token : undefined,
    };
  }

  /** Resolves to whether the refresh token, if there is one, is known to be void. */
  async revoke({ clientId, refreshToken }: SignIn): Promise<boolean> {
    return (
      !refreshToken ||
      this.call('v1/revoke', { token: refreshToken, client_id: clientId }).then(
        ({ status }) => status === 200,
        () => false,
      )
    );
  }
}
