import type { PreflightFinding } from 'backstage-plugin-hosted-clusters-common';
import type { z } from 'zod';
import type { AdmissionPlugin, EnforcedPlugin } from './AdmissionPlugin';
import { admissionSchema } from './admissionSchema';
import { checkOrder } from './checkOrder';
import { checkRelease } from './checkRelease';
import { mergeAdmission } from './mergeAdmission';
import type { ProfileAdmission } from './profileAdmissionSchema';

function toFindings(issue: z.core.$ZodIssue): PreflightFinding[] {
  const path = ['admission', ...issue.path].join('.');
  const problems =
    issue.code === 'unrecognized_keys'
      ? issue.keys.map(key => [
          `${path}.${key}`,
          `is not a known field; ${path} ${issue.message}`,
        ])
      : [[path, issue.message]];
  return problems.map(([field, problem]) => ({
    severity: 'error',
    field,
    message: `${field} ${problem}.`,
  }));
}

/** The plugins that a new cluster gets, in their order, and all that its requester should know about them. */
export function planAdmission(input: {
  profile?: ProfileAdmission;
  request?: unknown;
  version?: string;
}): {
  plugins: AdmissionPlugin[];
  /** How the release is foreseen to enforce them. */
  expected: EnforcedPlugin[];
  technologyPreview: boolean;
  findings: PreflightFinding[];
} {
  const request = admissionSchema.safeParse(input.request ?? {});
  const { plugins, order, findings } = mergeAdmission(
    input.profile,
    request.data,
  );
  const release = checkRelease(
    plugins,
    input.version,
    input.profile?.technologyPreview ?? false,
  );
  const enforceable = release.expected.length === plugins.length;
  return {
    plugins,
    expected: release.expected,
    technologyPreview: release.technologyPreview,
    findings: [
      ...(request.error?.issues.flatMap(toFindings) ?? []),
      ...findings,
      ...release.findings,
      ...(request.success && enforceable
        ? checkOrder(order, release.expected)
        : []),
    ],
  };
}
