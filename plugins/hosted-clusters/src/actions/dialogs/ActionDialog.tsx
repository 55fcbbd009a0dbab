import { toError } from '@backstage/errors';
import {
  Alert,
  Button,
  Dialog,
  DialogBody,
  DialogFooter,
  DialogHeader,
} from '@backstage/ui';
import type { Cluster } from 'backstage-plugin-hosted-clusters-common';
import {
  useState,
  type FormEvent,
  type ReactElement,
  type ReactNode,
} from 'react';
import { useText } from '../../text/useText';
import styles from '../actions.module.css';
import type { Outcome } from '../Outcome';
import { Spinner } from '../Spinner';

export type DialogName =
  | 'extend'
  | 'scale'
  | 'upgrade'
  | 'sleep'
  | 'wake'
  | 'protect'
  | 'unprotect'
  | 'transfer'
  | 'delete'
  | 'revoke'
  | 'kubeadminPassword'
  | 'forceFinalizer';

export interface DialogProps {
  name: DialogName;
  cluster: Cluster;
  onDone(outcome: Outcome): void;
  onClose(): void;
}

interface Props extends DialogProps {
  help?: string;
  destructive?: boolean;
  /** Whether what has been entered can be sent. */
  ready?: boolean;
  submitLabel?: string;
  /** Resolves to nothing if the dialog is to stay open. */
  run(): Promise<Outcome | void>;
  children?: ReactNode;
}

/** Asks before an action. A refusal is shown in place, so what was typed is kept. */
export function ActionDialog(props: Props): ReactElement {
  const { name, cluster, help, ready = true, onClose } = props;
  const t = useText();
  const [pending, setPending] = useState(false);
  const [refusal, setRefusal] = useState<string>();
  const action = t(`action.${name}`);

  async function submit(event: FormEvent): Promise<void> {
    event.preventDefault();
    if (!ready || pending) {
      return;
    }
    setPending(true);
    setRefusal(undefined);
    try {
      const outcome = await props.run();
      if (outcome) {
        props.onDone(outcome);
      }
    } catch (error) {
      setRefusal(toError(error).message);
    }
    setPending(false);
  }

  return (
    <Dialog isOpen width={480} onOpenChange={() => pending || onClose()}>
      <form className={styles.form} onSubmit={submit}>
        <DialogHeader>
          {t('action.title', { action, id: cluster.name })}
        </DialogHeader>
        <DialogBody className={styles.body}>
          {help && <p>{help}</p>}
          {props.children}
          {refusal && (
            <Alert icon role="alert" status="danger" title={refusal} />
          )}
        </DialogBody>
        <DialogFooter>
          <Button variant="secondary" slot="close">
            {t('action.cancel')}
          </Button>
          <Button
            type="submit"
            destructive={props.destructive}
            isDisabled={!ready}
            iconStart={pending ? <Spinner /> : undefined}
          >
            {props.submitLabel ?? action}
          </Button>
        </DialogFooter>
      </form>
    </Dialog>
  );
}
