import {
  SecretsContextProvider,
  useTemplateSecrets,
  type FieldExtensionOptions,
} from '@backstage/plugin-scaffolder-react';
import { Stepper } from '@backstage/plugin-scaffolder-react/alpha';
import { useMemo } from 'react';

interface Props {
  /** For each property, its field without the prefix. */
  fields: Record<string, string>;
  required: string[];
  extensions: FieldExtensionOptions<any, any>[];
  onCreate?(values: object, secrets: object): void;
}

function Form({ fields, required, extensions, onCreate }: Props) {
  const { secrets } = useTemplateSecrets();
  const manifest = useMemo(() => {
    const properties = Object.fromEntries(
      Object.entries(fields).map(([name, field]) => [
        name,
        {
          $comment: 'The form skips an empty schema',
          'ui:field': `HostedCluster${field}`,
          ...(required.includes(name) && { type: 'string' }),
        },
      ]),
    );
    return {
      title: 'Template',
      steps: [{ title: 'Step', schema: { required, properties } }],
    };
  }, [fields, required]);
  return (
    <Stepper
      manifest={manifest}
      extensions={extensions}
      onCreate={async values => onCreate?.(values, secrets)}
    />
  );
}

/** The scaffolder's own form, on a template of one step. */
export function TemplateForm(props: Props) {
  return (
    <SecretsContextProvider>
      <Form {...props} />
    </SecretsContextProvider>
  );
}
