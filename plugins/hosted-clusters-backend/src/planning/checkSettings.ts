import type { PreflightFinding } from 'backstage-plugin-hosted-clusters-common';
import { quantityToBytes } from 'backstage-plugin-hosted-clusters-common/internal';
import {
  checkInputs,
  type LiveCluster,
  type PreflightInput,
  type SettingsPlan,
} from 'backstage-plugin-hosted-clusters-node/internal';
import { isError } from '../cluster/errors';
import type { Hub } from '../fleet/types';
import { dryRunSettings } from './dryRun';
import { gatherFindings } from './gatherFindings';

/**
 * Gives a plan the preflight of a creation. What is as wrong without it is left out:
 * a cluster that is above a lowered limit can still have its pull secret renewed.
 */
export async function checkSettings(
  hub: Hub,
  run: (input: PreflightInput) => Promise<PreflightFinding[]>,
  live: LiveCluster,
  plan: SettingsPlan,
): Promise<PreflightFinding[]> {
  if (plan.changes.length === 0) {
    return plan.findings;
  }
  const { before, after } = checkInputs(live, plan);
  const [former, found] = await Promise.all([run(before), run(after)]);
  const grown = (['cores', 'memory'] as const).filter(key => {
    const [from = 0, to = 0] = [before.workerSize, plan.workerSize].map(size =>
      quantityToBytes(String(size?.[key] ?? 0)),
    );
    return to > from;
  });
  const isNews = ({ field, message }: PreflightFinding): boolean =>
    !former.some(other => other.message === message) ||
    // A size that is above a limit reads the same however far above it is.
    grown.some(key => key === field);
  const checked = [...plan.findings, ...found.filter(isNews)];
  return gatherFindings({
    parsed: [],
    checked,
    rejections: checked.some(isError)
      ? []
      : await dryRunSettings(hub, live.hostedCluster, plan),
  });
}
