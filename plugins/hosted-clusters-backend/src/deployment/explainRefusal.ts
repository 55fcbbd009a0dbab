import {
  ConflictError,
  InputError,
  NotAllowedError,
  ServiceUnavailableError,
} from '@backstage/errors';
import type { AppliedObject } from 'backstage-plugin-hosted-clusters-common';
import { isKubeError, type KubeError } from '../kube/KubeError';

/** The API server's own words for a missing right or namespace, and for a conflict. They name no value. */
const NAMES_NO_VALUE =
  /User "[^"]+" cannot \w+ resource "secrets" in API group "" in the namespace "[\w-]+"|namespaces "[\w-]+" not found|Apply failed with \d+ conflicts?/;

/** A field up to a key in brackets. A mistyped line makes a value part of a key, so only Kubernetes' own are named. */
const FIELD_WITHOUT_KEY =
  /^[\w.-]+(?:\[(?:\.dockerconfigjson|tls\.crt|tls\.key)\])?/;

export function describeObject({
  kind,
  namespace,
  name,
}: Omit<AppliedObject, 'apiVersion'>): string {
  return `${kind} ${namespace ? `${namespace}/` : ''}${name}`;
}

/** The server and its webhooks quote what they refuse, which for a Secret may be its data. */
function withoutValues({ message, code, causes }: KubeError): string {
  const named = causes.flatMap(
    ({ field = '' }) => FIELD_WITHOUT_KEY.exec(field) ?? [],
  );
  const fields = [...new Set(named)].join(', ');
  const reason =
    NAMES_NO_VALUE.exec(message)?.[0] ??
    'Its reason is withheld, since it may quote the Secret. Keys must be of letters, digits, dots, hyphens and underscores. Values must be text, and in base64 under data';
  return `The cluster answered ${code}${fields && ` about ${fields}`}. ${reason}.`;
}

/** What a guest said about one of the user's objects, as an error for that user. */
export function explainRefusal(
  error: unknown,
  object: AppliedObject,
  outcome: string,
): unknown {
  if (!isKubeError(error)) {
    return error;
  }
  const said =
    object.kind === 'Secret' && error.code
      ? withoutValues(error)
      : error.message;
  const message = `${describeObject(object)} ${outcome}. ${said}`;
  switch (error.reason) {
    case 'forbidden':
      return new NotAllowedError(message);
    case 'conflict':
      return new ConflictError(
        `${message}\nLeave those fields out, or set force to take them over.`,
      );
    case 'invalid':
    case 'not-found':
    case 'not-served':
      return new InputError(message);
    default:
      // A server-side apply answers 500 to an object that does not fit its schema.
      return /failed to (create typed patch|convert new object)/.test(
        error.message,
      )
        ? new InputError(message)
        : new ServiceUnavailableError(message);
  }
}
