import type { ProfileSummary } from 'backstage-plugin-hosted-clusters-common';
import type { ReactElement } from 'react';
import { Choices } from '../components/Choices';
import { Limit } from '../components/Limit';
import { Muted } from '../components/Section';
import { TextInput } from '../components/TextInput';
import { useText } from '../text/useText';
import { Frame } from './Frame';
import { NetworkInputs } from './NetworkInputs';
import { OptionalFold } from './OptionalFold';
import { ProxyInputs } from './ProxyInputs';
import { useField, type Field, type FieldProps } from './useField';
import { useSettingProfile } from './useSettingProfile';

const SHORT = [
  'version',
  'arch',
  'workers',
  'cores',
  'memory',
  'lifetime',
] as const;
const FOLDED = ['sshKey', 'network', 'proxy', 'admission'] as const;
const VERSIONS_OFFERED = 6;

function choicesOf(
  name: string,
  { versions, defaults }: ProfileSummary,
  { form }: Field,
): string[] {
  if (name === 'arch') {
    const chosen = versions.filter(
      ({ version }) => version === (form.version ?? defaults.version),
    );
    return [
      ...new Set(
        (chosen.length > 0 ? chosen : versions).flatMap(
          ({ architectures }) => architectures,
        ),
      ),
    ];
  }
  return name === 'version'
    ? versions.slice(0, VERSIONS_OFFERED).map(({ version }) => version)
    : [];
}

function ShortSetting(props: {
  name: (typeof SHORT)[number];
  schema: FieldProps['schema'];
  field: Field;
  profile?: ProfileSummary;
}): ReactElement {
  const { name, schema, field, profile } = props;
  const { input, cluster } = field;
  const t = useText();
  // What an empty input stands for.
  const standing = cluster
    ? { version: cluster.version, workers: cluster.workers }
    : profile?.defaults;
  const placeholder = (standing as Partial<ProfileSummary['defaults']>)?.[
    name
  ]?.toString();
  return (
    <TextInput
      {...input}
      inline
      label={schema.title ?? t(`setting.${name}`)}
      placeholder={placeholder}
    >
      {profile && (
        <Choices
          choices={choicesOf(name, profile, field).map(value => ({ value }))}
          value={input.value || placeholder}
          disabled={input.isDisabled}
          onChoose={input.onChange}
        />
      )}
      {name !== 'version' && name !== 'arch' && (
        <Limit limit={profile?.limits[name]} />
      )}
      {schema.description && <Muted>{schema.description}</Muted>}
    </TextInput>
  );
}

/** Any optional field of a request. The name of its property in the template says which. */
export function SettingField(props: FieldProps): ReactElement | null {
  const t = useText();
  const field = useField(props);
  const { profile, shown } = useSettingProfile(props.name, field);
  const { input } = field;
  const { title } = props.schema;
  const short = SHORT.find(name => name === props.name);
  const folded = FOLDED.find(name => name === props.name);
  if (!shown) {
    return null;
  }
  return (
    <Frame of={props} dense>
      {short && (
        <ShortSetting
          name={short}
          schema={props.schema}
          field={field}
          profile={profile}
        />
      )}
      {folded && (
        <OptionalFold
          title={title ?? t(`setting.${folded}`)}
          inUse={Boolean(input.value)}
          findings={input.findings}
        >
          {folded === 'network' && (
            <NetworkInputs props={props} field={field} />
          )}
          {folded === 'proxy' && <ProxyInputs props={props} field={field} />}
          {(folded === 'sshKey' || folded === 'admission') && (
            <TextInput
              {...input}
              label={t(`setting.${folded}Input`)}
              description={t(`setting.${folded}Help`)}
              rows={folded === 'sshKey' ? 3 : 8}
            />
          )}
        </OptionalFold>
      )}
      {!short && !folded && (
        <TextInput {...input} label={title ?? props.name} />
      )}
    </Frame>
  );
}
