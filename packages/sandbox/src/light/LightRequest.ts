import { KubeError } from '../kube/KubeError';
import type { LightCluster } from './LightCluster';
import type { LightKind } from './LightKind';

/** A request for objects, as its path names them. */
export interface LightRequest {
  cluster: LightCluster;
  kind: LightKind;
  namespace?: string;
  name?: string;
  subresource?: string;
  query: URLSearchParams;
}

const PATH =
  /^\/(?:api\/(v1)|apis\/([^/]+\/[^/]+))(?:\/namespaces\/([^/]+)(?=\/(?!status$)))?\/([^/]+)(?:\/([^/]+))?(?:\/([^/]+))?$/;

/** `undefined` if the path names no served kind. */
export function parseRequest(
  cluster: LightCluster,
  url: URL,
): LightRequest | undefined {
  const [, core, group, namespace, plural, name, subresource] =
    PATH.exec(url.pathname) ?? [];
  const kind = cluster.kinds.find(
    one => one.plural === plural && one.apiVersion === (core ?? group),
  );
  return (
    kind && {
      cluster,
      kind,
      namespace,
      name: name && decodeURIComponent(name),
      subresource,
      query: url.searchParams,
    }
  );
}

/** An error with the `reason` that a Status object carries. */
export class StatusError extends KubeError {
  readonly reason: string;
  readonly details?: { name?: string };

  constructor(
    status: number,
    reason: string,
    message: string,
    details?: { name?: string },
  ) {
    super(status, message);
    this.reason = reason;
    this.details = details;
  }

  toJSON(): object {
    const { status: code, reason, message, details } = this;
    return {
      apiVersion: 'v1',
      kind: 'Status',
      status: 'Failure',
      code,
      reason,
      message,
      details,
    };
  }
}
