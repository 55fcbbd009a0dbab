import { ServiceUnavailableError } from '@backstage/errors';
import { KubeError } from '../kube/KubeError';

/**
 * Lets a replica's nth write from now, to the hub or to the database, take effect, and loses its reply. When it
 * `crashes`, nothing that it tries afterwards reaches either.
 */
export function failAtWrite(
  { services: { fleet, database } },
  nth,
  { crashes },
) {
  const trap = { sprung: false };
  let writes = 0;

  function guard(target, method, failure, isWrite) {
    const original = target[method].bind(target);
    target[method] = async (...args) => {
      if (trap.sprung && crashes) {
        throw failure();
      }
      const isNth = isWrite(args) && ++writes === nth;
      trap.sprung ||= isNth && !crashes;
      const result = await original(...args);
      if (isNth) {
        trap.sprung = true;
        throw failure();
      }
      return result;
    };
  }

  for (const method of ['create', 'patch', 'apply', 'delete']) {
    guard(
      fleet.hub('sandbox').client,
      method,
      () => new KubeError('The reply was lost.', 'unreachable'),
      args => !args.at(-1).dryRun,
    );
  }
  guard(
    database,
    'write',
    () => new ServiceUnavailableError('The reply was lost.'),
    () => true,
  );
  return trap;
}
