import type { FieldExtensionOptions } from '@backstage/plugin-scaffolder-react';
import { lazy, Suspense } from 'react';

type Kind =
  | 'Name'
  | 'Owner'
  | 'Profile'
  | 'Setting'
  | 'PullSecret'
  | 'Picker'
  | 'Confirm';

/** A field whose code is fetched only when a form uses it. */
function field(kind: Kind): Omit<FieldExtensionOptions, 'schema'> {
  const Field = lazy(async () => ({
    default: (await import('./index'))[`${kind}Field`],
  }));
  return {
    name: `HostedCluster${kind}`,
    component: props => (
      <Suspense>
        <Field {...props} />
      </Suspense>
    ),
    validation: async (...args) =>
      (await import('./index')).validateField(...args),
  };
}

/** By the name of their extension. */
export const formFields = {
  name: field('Name'),
  owner: field('Owner'),
  profile: field('Profile'),
  setting: field('Setting'),
  'pull-secret': field('PullSecret'),
  picker: field('Picker'),
  confirm: field('Confirm'),
};
