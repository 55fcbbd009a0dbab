import { useApi } from '@backstage/core-plugin-api';
import { toError } from '@backstage/errors';
import { useState } from 'react';
import { hostedClustersApiRef } from '../api';
import { copyText } from '../components/copyText';
import { useFormat } from '../text/useFormat';
import { useText } from '../text/useText';
import { loginCommand } from './loginCommand';
import type { Outcome } from './Outcome';
import { saveFile } from './saveFile';

export type Access = 'kubeconfig' | 'login';

/** Issues a kubeconfig, and hands it over as a file or as a command. */
export function useAccess(
  id: string,
  onDone: (outcome: Outcome) => void,
): { pending?: Access; get(access: Access): Promise<void> } {
  const api = useApi(hostedClustersApiRef);
  const t = useText();
  const format = useFormat();
  const [pending, setPending] = useState<Access>();

  async function issue(access: Access): Promise<Outcome> {
    const { kubeconfig, expiresAt } = await api.issueKubeconfig(id);
    const time = format.dateTime(expiresAt);
    if (access === 'kubeconfig') {
      const file = `${id}.kubeconfig`;
      saveFile(file, kubeconfig);
      return { message: t('action.kubeconfigDone', { file, time }) };
    }
    const text = loginCommand(kubeconfig);
    return (await copyText(text))
      ? { message: t('action.loginDone', { time }) }
      : { message: t('action.loginByHand', { time }), text };
  }

  return {
    pending,
    async get(access) {
      if (pending) {
        return;
      }
      setPending(access);
      onDone(
        await issue(access).catch(error => ({
          message: toError(error).message,
          failed: true,
        })),
      );
      setPending(undefined);
    },
  };
}
