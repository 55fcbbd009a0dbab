import type { IncomingMessage, ServerResponse } from 'node:http';
import { Agent, createServer, request } from 'node:https';
import { plainRefusal, reply } from '../light/serveRequest';
import { freePort } from '../process/freePort';
import { LoopbackListener } from '../process/LoopbackListener';
import { createAuthority, issueLoopbackCertificate } from '../tls/Authority';

export interface FaultProxy {
  /** Use these in place of the target's. Bearer tokens pass through; client certificates cannot. */
  url: string;
  caData: string;
  /** `METHOD path` of every request that has arrived. Tests may empty it. */
  requests: string[];
  /** The same for the writes that were passed on. A dry run is no write. */
  writes: string[];
  /** The same for the requests that `hold` has caught, while their clients wait. */
  held(): string[];
  /** Closes every connection and the port. */
  refuse(): Promise<void>;
  /** Passes nothing on and closes nothing. A request caught in the silence stays silent after `heal`. */
  goSilent(): void;
  /** Neither answers nor passes on the requests whose `METHOD path` matches, not even after `heal`. */
  hold(only: RegExp): void;
  /** Passes on the requests that are held, and holds no more. */
  release(): void;
  /**
   * Answers with `status`, and with `Retry-After: 1` for 429. Without `only`,
   * which is tried on `METHOD path`, that is every request, and open watches are cut.
   */
  answer(status: number, only?: RegExp): void;
  /**
   * Cuts the connection of the nth write from now, counted from 1: `before` it
   * reaches the server, or `after` it is done, so that its reply is lost. Later
   * requests are cut too until `heal`, as if the client had crashed, unless
   * `once` is set. Resolves at the cut, and never if there are fewer writes.
   */
  cutAtWrite(
    nth: number,
    when: 'before' | 'after',
    options?: { once?: boolean },
  ): Promise<void>;
  /** Ends every fault. */
  heal(): Promise<void>;
  dropConnections(): void;
  stop(): Promise<void>;
}

interface Faults {
  isSilent?: boolean;
  isCut?: boolean;
  hold?: RegExp;
  answer?: { status: number; only?: RegExp };
  trap?: { writesLeft: number; when: string; once?: boolean; sprung(): void };
}

const lineOf = ({ method, url }: IncomingMessage): string => `${method} ${url}`;

/** Starts a loopback proxy in front of an API server, which tests can make fail. */
export async function startFaultProxy(target: {
  url: string;
  caData: string;
}): Promise<FaultProxy> {
  const authority = await createAuthority();
  const agent = new Agent({ keepAlive: true, ca: atob(target.caData) });
  const requests: string[] = [];
  const writes: string[] = [];
  const muffles = new Set<() => void>();
  const held = new Map<ServerResponse, string>();
  let faults: Faults = {};

  function handle(incoming: IncomingMessage, response: ServerResponse): void {
    const line = lineOf(incoming);
    const isWrite = incoming.method !== 'GET' && !line.includes('dryRun=');
    const { answer, trap } = faults;
    if (faults.isSilent) {
      return;
    }
    if (faults.hold?.test(line)) {
      held.set(response, line);
      response.once('close', () => held.delete(response));
      return;
    }
    if (faults.isCut) {
      response.destroy();
      return;
    }
    if (answer && (answer.only?.test(line) ?? true)) {
      if (answer.status === 429) {
        response.setHeader('retry-after', '1');
      }
      reply(response, answer.status, plainRefusal(answer.status));
      return;
    }

    let cut: (() => void) | undefined;
    if (isWrite && trap && --trap.writesLeft === 0) {
      // From now on, so that no other write slips in while this one is under way.
      faults = { isCut: !trap.once };
      cut = () => {
        response.destroy();
        trap.sprung();
      };
      if (trap.when === 'before') {
        cut();
        return;
      }
    }
    if (isWrite) {
      writes.push(line);
    }
    forward(incoming, response, cut);
  }

  function forward(
    incoming: IncomingMessage,
    response: ServerResponse,
    inPlaceOfReply?: () => void,
  ): void {
    const { method, url: path } = incoming;
    const { host: _, ...headers } = incoming.headers;
    const upstream = request(target.url, { method, path, headers, agent });
    const muffle = (): void => {
      muffles.delete(muffle);
      upstream.destroy();
    };
    const fail = (): void => {
      if (muffles.has(muffle)) {
        response.destroy();
      }
    };
    muffles.add(muffle);
    response.once('close', muffle);
    upstream.on('error', inPlaceOfReply ?? fail).on('response', answer => {
      answer.on('error', fail);
      if (inPlaceOfReply) {
        inPlaceOfReply();
        return;
      }
      response
        .writeHead(answer.statusCode ?? 502, answer.headers)
        .flushHeaders();
      answer.pipe(response);
    });
    incoming.pipe(upstream);
  }

  const server = createServer(
    {
      ...(await issueLoopbackCertificate(authority)),
      keepAliveTimeout: 0,
      requestTimeout: 0,
    },
    (incoming, response) => {
      requests.push(lineOf(incoming));
      handle(incoming, response);
    },
  );
  const listener = new LoopbackListener(server, await freePort());
  await listener.open();

  return {
    url: listener.url,
    caData: btoa(authority.cert),
    requests,
    writes,
    held: () => [...held.values()],
    refuse: () => listener.close(),
    goSilent(): void {
      faults = { isSilent: true };
      muffles.forEach(muffle => muffle());
    },
    hold(only): void {
      faults = { hold: only };
    },
    release(): void {
      faults = {};
      for (const response of held.keys()) {
        held.delete(response);
        handle(response.req, response);
      }
    },
    answer(status, only): void {
      faults = { answer: { status, only } };
      if (!only) {
        listener.dropConnections();
      }
    },
    cutAtWrite: (writesLeft, when, options) =>
      new Promise(sprung => {
        faults = { trap: { writesLeft, when, sprung, ...options } };
      }),
    async heal(): Promise<void> {
      faults = {};
      await listener.open();
    },
    dropConnections: () => listener.dropConnections(),
    async stop(): Promise<void> {
      await listener.close();
      agent.destroy();
    },
  };
}
