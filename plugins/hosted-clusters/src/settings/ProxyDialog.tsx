import { Grid, PasswordField, Switch } from '@backstage/ui';
import type { ClusterChangeInput } from 'backstage-plugin-hosted-clusters-common';
import {
  MASK,
  PROXY_URLS,
  type ProxySetting,
} from 'backstage-plugin-hosted-clusters-common/internal';
import { useId, useState, type ReactElement } from 'react';
import type { DialogProps } from '../actions/dialogs/ActionDialog';
import { PlannedChangeDialog } from '../actions/dialogs/PlannedChangeDialog';
import { Fold } from '../components/Fold';
import { PreflightMessages } from '../components/PreflightMessages';
import { ProxyInput } from '../components/ProxyInput';
import { sortFindings } from '../components/sortFindings';
import { spreadProxy } from '../components/spreadProxy';
import { TextInput, type TextInputProps } from '../components/TextInput';
import { useText } from '../text/useText';

const KEYS = [
  'httpProxy',
  'httpsProxy',
  'noProxy',
  'username',
  'trustedCA',
] as const;

type Texts = Partial<Record<(typeof KEYS)[number] | 'password', string>>;

/** Only what was edited is sent, so that a hidden login or CA stays. An input that was emptied goes back to the profile's. */
function changeOf(before: Texts, texts: Texts): ClusterChangeInput | undefined {
  const edits = Object.entries(texts)
    .filter(([key, text]) => text !== (before[key as keyof Texts] ?? ''))
    .map(([key, text]) => [key, text.trim() ? text : null]);
  const proxy = Object.fromEntries(edits);
  // A user replaces the whole login. The backend refuses the mask, and says that the password is missing.
  if (proxy.username && !proxy.password) {
    proxy.password = MASK;
  }
  return edits.length > 0 ? { proxy } : undefined;
}

export function ProxyDialog(props: DialogProps): ReactElement {
  const t = useText();
  const messagesId = useId();
  const [before] = useState<Texts>(props.cluster.proxy ?? {});
  const [texts, setTexts] = useState<Texts>({});
  const [reset, setReset] = useState(false);
  const inUse = Boolean(before.httpProxy || before.httpsProxy);
  const keepsLogin = ([...PROXY_URLS, 'username', 'password'] as const).every(
    key => texts[key] === undefined || texts[key] === (before[key] ?? ''),
  );
  return (
    <PlannedChangeDialog
      {...props}
      help={t('setting.proxyHelp')}
      change={reset ? { proxy: null } : changeOf(before, texts)}
    >
      {findings => {
        const { of, others } = sortFindings(
          findings,
          reset ? [] : [...KEYS, 'password'].map(key => `proxy.${key}`),
        );
        const input = (key: (typeof KEYS)[number]): TextInputProps => ({
          label: t(`setting.${key === 'username' ? 'proxyUser' : key}`),
          value: texts[key] ?? before[key] ?? '',
          onChange: text => setTexts({ ...texts, [key]: text }),
          findings: of(`proxy.${key}`),
        });
        const setting = (key: ProxySetting): TextInputProps => ({
          ...input(key),
          onChange: text => setTexts({ ...texts, ...spreadProxy(key, text) }),
        });
        const unchanged = inUse ? t('settings.unchanged') : undefined;
        const loginHint = keepsLogin ? unchanged : undefined;
        return (
          <>
            {inUse && (
              <Switch
                label={t('settings.reset')}
                isSelected={reset}
                onChange={setReset}
              />
            )}
            {!reset && (
              <>
                <ProxyInput {...setting('httpProxy')} focusOnMount />
                <ProxyInput {...setting('httpsProxy')} />
                <ProxyInput {...setting('noProxy')} rows={3} />
                <Fold
                  title={t('settings.loginAndCA')}
                  open={[
                    ...of('proxy.username'),
                    ...of('proxy.password'),
                    ...of('proxy.trustedCA'),
                  ].some(({ severity }) => severity !== 'info')}
                >
                  <Grid.Root columns="2">
                    <TextInput {...input('username')} placeholder={loginHint} />
                    <PasswordField
                      label={t('setting.proxyPassword')}
                      placeholder={loginHint}
                      autoComplete="new-password"
                      isInvalid={of('proxy.password').length > 0}
                      validationBehavior="aria"
                      aria-describedby={messagesId}
                      value={texts.password ?? ''}
                      onChange={password => setTexts({ ...texts, password })}
                    />
                  </Grid.Root>
                  <PreflightMessages
                    id={messagesId}
                    findings={of('proxy.password')}
                  />
                  <TextInput
                    {...input('trustedCA')}
                    placeholder={unchanged}
                    rows={2}
                  />
                </Fold>
              </>
            )}
            <PreflightMessages findings={others} />
          </>
        );
      }}
    </PlannedChangeDialog>
  );
}
