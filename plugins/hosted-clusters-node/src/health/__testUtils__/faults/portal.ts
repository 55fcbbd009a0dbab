import { ago } from '../times';
import { on, PLANE } from '../Story';
import { fresh } from './situations';

export const portal = {
  'bootstrap-failed': [
    [
      'no admission mechanism is served',
      'MutatingAdmissionPolicy',
      () =>
        on().annotate('hosted-clusters/bootstrap', {
          state: 'failed',
          since: ago(0),
          message: 'The guest serves no MutatingAdmissionPolicy.',
        }),
    ],
    [
      'it is still pending long after the install',
      'dry-run',
      () =>
        on().annotate('hosted-clusters/bootstrap', {
          state: 'pending',
          since: ago(60),
          message: 'The dry-run pod is unchanged.',
        }),
    ],
    [
      'drift cannot be repaired',
      'LimitRange',
      () =>
        on().annotate('hosted-clusters/bootstrap', {
          state: 'complete',
          since: ago(600),
          message: 'LimitRange shop/limits is refused.',
        }),
    ],
    [
      'drift cannot be looked for',
      'oak-bootstrap',
      () =>
        on().annotate('hosted-clusters/bootstrap', {
          state: 'complete',
          since: ago(600),
          unchecked: {
            reason: 'Secret clusters/oak-bootstrap is missing.',
            remedy: 'Restore it from a backup.',
          },
        }),
    ],
  ],
  'operator-install-failed': [
    [
      'OLM gives up',
      'InstallCheckFailed',
      () =>
        on().inGuest(
          'operators.coreos.com/v1alpha1',
          'ClusterServiceVersion',
          'ops/overrides.v4.20.0',
          { status: { phase: 'Failed', reason: 'InstallCheckFailed' } },
        ),
    ],
  ],
  'expiry-unreadable': [
    [
      'it is a word',
      'tomorrow',
      () =>
        on()
          .annotate('hosted-clusters/id', 'oak')
          .annotate('hosted-clusters/profile', 'dev')
          .annotate('hosted-clusters/expires-at', 'tomorrow'),
    ],
  ],
  'namespace-taken': [
    [
      'it appeared during the creation',
      'payroll',
      () =>
        fresh()
          .edit({ spec: { pausedUntil: 'true' } })
          .annotate('hosted-clusters/creating', { parts: [] })
          .annotate('hosted-clusters/obstacle', {
            reason: 'namespace-taken',
            object: `Namespace/${PLANE}`,
            message: 'It holds payroll.',
            since: ago(0),
          }),
    ],
  ],
  'cluster-unreachable': [
    [
      'the hub says that the API is up',
      'ETIMEDOUT',
      () => on().hubOnly().with({ guestError: 'connect ETIMEDOUT' }),
    ],
    [
      'an attached cluster has stopped answering',
      'ECONNREFUSED',
      () =>
        on()
          .guestOnly()
          .with({
            kind: 'attached',
            staleSince: ago(5),
            staleReason: 'connect ECONNREFUSED',
          }),
    ],
  ],
};
