import { useTemplateSecrets } from '@backstage/plugin-scaffolder-react';
import { PasswordField } from '@backstage/ui';
import { useState, type ReactElement } from 'react';
import { PreflightMessages } from '../components/PreflightMessages';
import { TextInput, type TextInputProps } from '../components/TextInput';
import { useText } from '../text/useText';
import styles from './fields.module.css';
import { partsOf } from './partsOf';
import { splitCredentials } from './splitCredentials';
import type { Field, FieldProps } from './useField';

/** Shows what is typed until it is left, but never lets credentials into the form's values. */
function UrlInput(props: TextInputProps): ReactElement {
  const { setSecrets } = useTemplateSecrets();
  const [typed, setTyped] = useState<string>();
  return (
    <TextInput
      {...props}
      placeholder="http://proxy.example.com:3128"
      value={typed ?? props.value}
      onBlur={() => setTyped(undefined)}
      onChange={text => {
        const { url, credentials } = splitCredentials(text);
        setTyped(text);
        props.onChange(url);
        if (credentials) {
          setSecrets(credentials);
        }
      }}
    />
  );
}

export function ProxyInputs({
  props,
  field,
}: {
  props: FieldProps;
  field: Field;
}): ReactElement {
  const t = useText();
  const { secrets, setSecrets } = useTemplateSecrets();
  const { proxyUsername = '', proxyPassword = '' } = secrets;
  const { input, others } = partsOf(props, field, [
    'httpProxy',
    'httpsProxy',
    'noProxy',
    'trustedCA',
  ]);
  const { isDisabled } = field.input;
  return (
    <>
      <PreflightMessages findings={others} />
      <div className={styles.pair}>
        <UrlInput {...input('httpProxy')} label={t('setting.httpProxy')} />
        <UrlInput {...input('httpsProxy')} label={t('setting.httpsProxy')} />
      </div>
      <div className={styles.pair}>
        <TextInput
          label={t('setting.proxyUser')}
          description={t('setting.userHelp')}
          isDisabled={isDisabled}
          value={proxyUsername}
          onChange={text => setSecrets({ proxyUsername: text })}
          findings={
            proxyPassword && !proxyUsername
              ? [
                  {
                    severity: 'error',
                    field: 'proxy',
                    message: t('field.userMissing'),
                  },
                ]
              : []
          }
        />
        <PasswordField
          label={t('setting.proxyPassword')}
          description={t('setting.credentialsHelp')}
          autoComplete="new-password"
          isDisabled={isDisabled}
          value={proxyPassword}
          onChange={text => setSecrets({ proxyPassword: text })}
        />
      </div>
      <TextInput
        {...input('noProxy')}
        label={t('setting.noProxy')}
        description={t('setting.noProxyHelp')}
      />
      <TextInput
        {...input('trustedCA')}
        label={t('setting.trustedCA')}
        rows={3}
        placeholder="-----BEGIN CERTIFICATE-----"
      />
    </>
  );
}
