import { KubeError } from './KubeError';

const TLS = /CERT|SSL|TLS|UNABLE_TO_|SIGNATURE/;
const CLOSED = /ECONNRESET|EPIPE|UND_ERR_(SOCKET|INFO|DESTROYED|CLOSED)|HTTP2/;

const MEANINGS: [RegExp, string][] = [
  [/ECONNREFUSED/, 'the connection was refused'],
  [/ENOTFOUND|EAI_AGAIN/, 'its name does not resolve'],
  [/EHOSTUNREACH|ENETUNREACH/, 'there is no route to it'],
  [/TIMEOUT|ETIMEDOUT|TimeoutError/, 'it did not answer in time'],
  [/CERT_HAS_EXPIRED/, 'its certificate has expired'],
  [/ALTNAME/, 'its certificate is for another name'],
  [/ALERT/, 'it refused the TLS handshake'],
  [/CERT|UNABLE_TO_|SIGNATURE/, 'its certificate is not trusted'],
  [TLS, 'the TLS handshake failed'],
  [/ABORT|AbortError/, 'the call was abandoned'],
  [CLOSED, 'the connection was closed'],
];

function codeOf(error: unknown): string {
  const { code, name, cause } = Object(error);
  if (cause && typeof Object(cause).code === 'string') {
    return codeOf(cause);
  }
  return String(typeof code === 'string' ? code : name);
}

/** Why a call is aborted at its deadline. */
export const tooSlow = (): Error =>
  new DOMException('Too slow', 'TimeoutError');

export function isTlsFailure(error: unknown): boolean {
  return TLS.test(codeOf(error));
}

export function isClosedConnection(error: unknown): boolean {
  return CLOSED.test(codeOf(error));
}

/** Explains a call that got no answer. It goes by the error's code, since a message can hold a proxy's URL. */
export function errorFromNetwork(subject: string, error: unknown): KubeError {
  const code = codeOf(error);
  const proxyStatus = /^Proxy response \((\d+)\)/.exec(Object(error).message);
  const meaning = proxyStatus
    ? `the proxy answered ${proxyStatus[1]}`
    : (MEANINGS.find(([pattern]) => pattern.test(code))?.[1] ??
      `the call failed (${code})`);
  return new KubeError(
    `${subject} cannot be reached: ${meaning}.`,
    'unreachable',
  );
}
