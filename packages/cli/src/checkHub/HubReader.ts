import type { KubeConfig } from '@kubernetes/client-node';
import type { IncomingMessage } from 'node:http';
import { Agent, request, type RequestOptions } from 'node:https';
import { json } from 'node:stream/consumers';
import { CliError, EXIT } from '../CliError';
import type { Right } from './rights';

const CALL_TIMEOUT_MS = 20_000;

/** `absent`: no such object, or its API is not served. `hidden`: forbidden. */
export type Seen<T> = T | 'absent' | 'hidden';

export const valueOf = <T>(seen: Seen<T>): T | undefined =>
  seen === 'absent' || seen === 'hidden' ? undefined : seen;

/** Asks a hub questions. It has no way to change anything: an access review is answered, not stored. */
export class HubReader {
  readonly server: string;
  readonly #options: RequestOptions;

  static async open(kubeconfig: KubeConfig): Promise<HubReader> {
    const server = kubeconfig.getCurrentCluster()?.server ?? '';
    const url = URL.parse(server);
    if (url?.protocol !== 'https:') {
      throw new CliError("The kubeconfig's server must be an https address.");
    }
    // As kubectl does, and the portal.
    const options: RequestOptions = { allowPartialTrustChain: true };
    try {
      await kubeconfig.applyToHTTPSOptions(options);
    } catch (error) {
      const { code = 'its credential plugin failed', path = '' } =
        error as NodeJS.ErrnoException;
      throw new CliError(
        `The kubeconfig's credentials cannot be loaded (${`${code} ${path}`.trim()}). Check that kubectl works with it.`,
      );
    }
    if (options.agent instanceof Agent) {
      Object.assign(options.agent, { keepAlive: true, maxSockets: 8 });
    }
    return new HubReader(url.origin + url.pathname.replace(/\/$/, ''), options);
  }

  private constructor(server: string, options: RequestOptions) {
    this.server = server;
    this.#options = options;
  }

  get<T>(path: string): Promise<Seen<T>> {
    return this.#send('GET', path);
  }

  async apiGroups(): Promise<string[]> {
    const discovery = await this.get<{ groups?: { name: string }[] }>('/apis');
    if (discovery === 'hidden') {
      throw new CliError(
        `${this.server} does not know the kubeconfig's user. Sign in, or add a credential to the file.`,
        { exitCode: EXIT.refused },
      );
    }
    const groups = valueOf(discovery)?.groups;
    if (!Array.isArray(groups)) {
      throw this.#notKubernetes();
    }
    return groups.map(({ name }) => name);
  }

  /** Reads every page. */
  async list<T>(path: string): Promise<Seen<T[]>> {
    const items: T[] = [];
    let token = '';
    do {
      const page = await this.get<{
        items?: T[];
        metadata?: { continue?: string };
      }>(`${path}?limit=500&continue=${encodeURIComponent(token)}`);
      if (typeof page === 'string') {
        return page;
      }
      items.push(...(page.items ?? []));
      token = page.metadata?.continue ?? '';
    } while (token);
    return items;
  }

  async may({
    group,
    resource: path,
    name,
    verb,
    namespace,
  }: Right): Promise<boolean> {
    const [resource, subresource] = path.split('/');
    const review = await this.#send<{ status?: { allowed?: boolean } }>(
      'POST',
      '/apis/authorization.k8s.io/v1/selfsubjectaccessreviews',
      {
        spec: {
          resourceAttributes: {
            group,
            resource,
            subresource,
            name,
            verb,
            namespace,
          },
        },
      },
    );
    if (typeof review === 'string') {
      throw new CliError(
        `${this.server} does not say what the kubeconfig's user may do. Let that user create selfsubjectaccessreviews.`,
        { exitCode: EXIT.refused },
      );
    }
    return review.status?.allowed === true;
  }

  #notKubernetes(): CliError {
    return new CliError(
      `${this.server} is not a Kubernetes API. Check the kubeconfig's server.`,
    );
  }

  async #send<T>(
    method: string,
    path: string,
    body?: object,
  ): Promise<Seen<T>> {
    let status: number | undefined;
    try {
      const response = await new Promise<IncomingMessage>((resolve, reject) => {
        const call = request(this.server + path, {
          ...this.#options,
          method,
          headers: {
            ...this.#options.headers,
            'content-type': 'application/json',
          },
          signal: AbortSignal.timeout(CALL_TIMEOUT_MS),
        });
        call
          .on('response', resolve)
          .on('error', reject)
          .end(JSON.stringify(body));
      });
      status = response.statusCode ?? 0;
      if (status < 300) {
        return (await json(response)) as T;
      }
      response.resume();
    } catch (error) {
      if (error instanceof SyntaxError) {
        throw this.#notKubernetes();
      }
      const { code = 'no connection' } = error as NodeJS.ErrnoException;
      const advice = /CERT|VERIFY/.test(code)
        ? "Check the kubeconfig's certificate authority."
        : "Check the kubeconfig's server and proxy-url.";
      throw new CliError(
        `${this.server} did not answer (${code.replace('ABORT_ERR', 'timed out')}). ${advice}`,
        { exitCode: EXIT.unreachable },
      );
    }
    if (status === 401) {
      throw new CliError(
        `${this.server} did not accept the kubeconfig's credentials. Sign in again.`,
        { exitCode: EXIT.refused },
      );
    }
    if (status === 403 || status === 404) {
      return status === 404 ? 'absent' : 'hidden';
    }
    throw status < 400
      ? this.#notKubernetes()
      : new CliError(
          `${this.server} answered ${path.split('?')[0]} with status ${status}. Try again once its API server is well.`,
          { exitCode: EXIT.unreachable },
        );
  }
}
