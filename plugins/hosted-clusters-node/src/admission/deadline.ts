import type { Manifest } from '../objects';
import { podPolicy } from './podPolicy';

export const DEADLINE_POLICY = 'hosted-clusters-run-once-duration';

function outlasts(seconds: number): string {
  return (
    'object.spec.restartPolicy in ["Never", "OnFailure"] && ' +
    `(!has(object.spec.activeDeadlineSeconds) || object.spec.activeDeadlineSeconds > ${seconds})`
  );
}

/** CEL for the patch that gives a run-once pod the smaller of its own deadline and this one. */
export function deadlinePatch(seconds: number): string {
  return `${outlasts(seconds)}
  ? [JSONPatch{op: "add", path: "/spec/activeDeadlineSeconds", value: ${seconds}}]
  : []`;
}

/** For a guest that cannot set a deadline: refuses a run-once pod that lacks one. */
export function deadlineRequirement(seconds: number): Manifest[] {
  return podPolicy({
    apiVersion: 'admissionregistration.k8s.io/v1',
    kind: 'ValidatingAdmissionPolicy',
    name: DEADLINE_POLICY,
    spec: {
      failurePolicy: 'Fail',
      validations: [
        {
          expression: `!(${outlasts(seconds)})`,
          reason: 'Invalid',
          message:
            `A pod with restartPolicy Never or OnFailure may run for at most ${seconds} seconds on this cluster. ` +
            `Add "activeDeadlineSeconds: ${seconds}", or less, to its spec (in a Job, to spec.template.spec).`,
        },
      ],
    },
    binding: { validationActions: ['Deny'] },
  });
}
