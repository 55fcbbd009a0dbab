import { isDeepStrictEqual } from 'node:util';
import type { PreflightFinding } from 'backstage-plugin-hosted-clusters-common';
import type { AdmissionPlugin } from './AdmissionPlugin';
import type { Admission } from './admissionSchema';
import type { ProfileAdmission } from './profileAdmissionSchema';

/** Plugins that the order does not name come last. */
function inOrder(
  plugins: AdmissionPlugin[],
  order: string[],
): AdmissionPlugin[] {
  const rank = ({ plugin }: AdmissionPlugin): number =>
    order.includes(plugin) ? order.indexOf(plugin) : order.length;
  return [...plugins].sort((a, b) => rank(a) - rank(b));
}

/** Lays a request's admission over its profile's. What the profile has locked stays as the profile has it. */
export function mergeAdmission(
  profile: ProfileAdmission = {},
  request: Admission = {},
): {
  plugins: AdmissionPlugin[];
  order: string[];
  findings: PreflightFinding[];
} {
  const findings: PreflightFinding[] = [];
  const offered = profile.pluginConfig ?? [];
  const locked = offered.filter(
    ({ plugin }) => !profile.overridable?.includes(plugin),
  );
  const plugins = new Map(offered.map(each => [each.plugin, each]));

  for (const asked of request.pluginConfig ?? []) {
    const lock = locked.find(({ plugin }) => plugin === asked.plugin);
    if (!lock) {
      plugins.set(asked.plugin, asked);
    } else if (!isDeepStrictEqual(lock.settings, asked.settings)) {
      const field = `admission.pluginConfig.${asked.plugin}`;
      findings.push({
        severity: 'error',
        field,
        message: `The profile sets ${asked.plugin} and does not let a request change it. Remove ${field}, or ask an administrator to make it overridable.`,
      });
    }
  }

  const profileOrder = profile.pluginOrderOverride ?? [];
  let order = request.pluginOrderOverride?.length
    ? request.pluginOrderOverride
    : profileOrder;
  const fixed = inOrder(
    locked.filter(({ plugin }) => profileOrder.includes(plugin)),
    profileOrder,
  );
  if (!isDeepStrictEqual(inOrder(fixed, order), fixed)) {
    order = profileOrder;
    findings.push({
      severity: 'error',
      field: 'admission.pluginOrderOverride',
      message: `The profile fixes the order ${fixed
        .map(({ plugin }) => plugin)
        .join(', ')}, and a request cannot change it.`,
    });
  }

  const all = inOrder([...plugins.values()], profileOrder);
  return { plugins: inOrder(all, order), order, findings };
}
