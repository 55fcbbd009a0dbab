import { Alert, Skeleton } from '@backstage/ui';
import type {
  CallOptions,
  ChangePreflightResult,
  PreflightFinding,
} from 'backstage-plugin-hosted-clusters-common';
import { replacesWorkers } from 'backstage-plugin-hosted-clusters-common/internal';
import { useState, type ReactElement, type ReactNode } from 'react';
import { FailureAlert } from '../../components/FailureAlert';
import { Plan } from '../../components/Plan';
import { PreflightMessages } from '../../components/PreflightMessages';
import { TYPING_PAUSE_MS, useAnswer } from '../../live/useAnswer';
import { useText } from '../../text/useText';
import type { Outcome } from '../Outcome';
import { ActionDialog, type DialogProps } from './ActionDialog';

export interface PlanDialogProps extends DialogProps {
  help?: string;
  destructive?: boolean;
  submitLabel?: string;
  /** The inputs, which are to show the findings. */
  children?(findings: PreflightFinding[]): ReactNode;
}

interface Props<Input> extends PlanDialogProps {
  /** What the plan is for. Absent while too little has been entered. */
  input: Input | undefined;
  dryRun(
    input: Input,
    options?: CallOptions,
  ): Promise<Partial<ChangePreflightResult>>;
  apply(input: Input, plan: Partial<ChangePreflightResult>): Promise<Outcome>;
  /** What goes below the plan. */
  after?(plan: Partial<ChangePreflightResult>): ReactNode;
}

/** Shows the plan for what has been entered, and applies nothing whose plan has not been shown. */
export function PlanDialog<Input>(props: Props<Input>): ReactElement {
  const { input, dryRun, apply, after, children, ...dialog } = props;
  const t = useText();
  const [outdated, setOutdated] = useState(false);
  const { value, error, pending, refresh } = useAnswer(
    ['plan', dialog.cluster.id, dialog.name, input],
    async (_, options) => input && dryRun(input, options),
    children ? TYPING_PAUSE_MS : 0,
  );
  const plan = input && value && !pending ? value : {};
  const { findings = [], changes } = plan;
  const refused = findings.some(({ severity }) => severity === 'error');
  const action = dialog.submitLabel ?? t(`action.${dialog.name}`);

  async function run(): Promise<Outcome | void> {
    if (!input) {
      return undefined;
    }
    // The profile or the cluster may have changed while the plan was being read.
    if (!replacesWorkers(plan) && replacesWorkers(await dryRun(input))) {
      setOutdated(true);
      refresh();
      return undefined;
    }
    return apply(input, plan);
  }

  return (
    <ActionDialog
      {...dialog}
      ready={!pending && !refused && Boolean(changes?.length)}
      submitLabel={
        replacesWorkers(plan) ? t('plan.andReplace', { action }) : action
      }
      run={run}
    >
      {children?.(findings) ?? <PreflightMessages findings={findings} />}
      {pending && !children && <Skeleton width="100%" height={96} />}
      {error && !pending && <FailureAlert error={error} />}
      {outdated && (
        <Alert icon role="alert" status="warning" title={t('plan.outdated')} />
      )}
      {changes?.length === 0 && findings.length === 0 && (
        <p>{t('plan.nothing')}</p>
      )}
      {(!refused || !children) && <Plan plan={plan} />}
      {!refused && after?.(plan)}
    </ActionDialog>
  );
}
