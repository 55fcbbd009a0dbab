import type { Way } from './ways';
import type { Files } from './writeFiles';

const PAGE =
  '<!doctype html><html lang="en"><head></head><body><div id="root"></div></body></html>';

const index = (imports: string, root: string) => `
import '@backstage/cli/asset-types';
import '@backstage/ui/css/styles.css';
import { createRoot } from 'react-dom/client';
${imports}
createRoot(document.getElementById('root')!).render(${root});
`;

/** An app for each frontend system. The legacy one has the lines that docs/install.md finds its way by. */
export const APP_SOURCES: Record<
  NonNullable<Way['app']>,
  { dependencies: string[]; files: Files }
> = {
  new: {
    dependencies: ['@backstage/frontend-defaults'],
    files: {
      'packages/app/public/index.html': PAGE,
      'packages/app/src/index.tsx': index(
        "import { createApp } from '@backstage/frontend-defaults';",
        'createApp().createRoot()',
      ),
    },
  },
  federated: {
    dependencies: [
      '@backstage/frontend-defaults',
      '@backstage/frontend-plugin-api',
      '@backstage/module-federation-common',
      '@module-federation/runtime',
    ],
    files: {
      'packages/app/public/index.html': PAGE,
      'packages/app/src/index.tsx': index(
        `
import { createApp } from '@backstage/frontend-defaults';
import { createFrontendFeatureLoader } from '@backstage/frontend-plugin-api';
import { loadModuleFederationHostShared } from '@backstage/module-federation-common';
import { createInstance } from '@module-federation/runtime';

const dynamicPlugins = createFrontendFeatureLoader({
  async loader() {
    const [{ remoteInfo }] = await (await fetch('/.backstage/dynamic-features/remotes')).json();
    const host = createInstance({ name: 'app', remotes: [remoteInfo], shared: await loadModuleFederationHostShared() });
    return [(await host.loadRemote<any>(remoteInfo.name)).default];
  },
});`,
        'createApp({ features: [dynamicPlugins] }).createRoot()',
      ),
    },
  },
  legacy: {
    dependencies: [
      '@backstage/app-defaults',
      '@backstage/core-app-api',
      '@backstage/core-components',
      '@backstage/core-plugin-api',
      '@backstage/integration-react',
      '@material-ui/core',
      '@material-ui/icons',
    ],
    files: {
      'packages/app/public/index.html': PAGE,
      'packages/app/src/index.tsx': index(
        "import App from './App';",
        '<App />',
      ),
      'packages/app/src/App.tsx': `
import { createApp } from '@backstage/app-defaults';
import { AppRouter, FlatRoutes } from '@backstage/core-app-api';
import { SignInPage } from '@backstage/core-components';
import { configApiRef, createApiFactory } from '@backstage/core-plugin-api';
import { ScmIntegrationsApi, scmIntegrationsApiRef } from '@backstage/integration-react';
import { CatalogEntityPage, CatalogIndexPage } from '@backstage/plugin-catalog';
import { ScaffolderPage, scaffolderPlugin } from '@backstage/plugin-scaffolder';
import { signalsPlugin } from '@backstage/plugin-signals';
import { Route } from 'react-router-dom';
import { entityPage } from './components/catalog/EntityPage';
import { Root } from './components/Root/Root';

const routes = (
  <FlatRoutes>
    <Route path="/catalog" element={<CatalogIndexPage />} />
    <Route path="/catalog/:namespace/:kind/:name" element={<CatalogEntityPage />}>{entityPage}</Route>
    <Route path="/create" element={<ScaffolderPage />} />
  </FlatRoutes>
);

export default createApp({
  apis: [
    createApiFactory({
      api: scmIntegrationsApiRef,
      deps: { config: configApiRef },
      factory: ({ config }) => ScmIntegrationsApi.fromConfig(config),
    }),
  ],
  plugins: [scaffolderPlugin, signalsPlugin],
  components: { SignInPage: props => <SignInPage {...props} providers={['guest']} /> },
}).createRoot(
  <AppRouter>
    <Root>{routes}</Root>
  </AppRouter>,
);
`,
      'packages/app/src/components/Root/Root.tsx': `
import { Sidebar, SidebarItem, SidebarPage } from '@backstage/core-components';
import CreateComponentIcon from '@material-ui/icons/Add';
import ExtensionIcon from '@material-ui/icons/Extension';

export const Root = ({ children }: { children: JSX.Element }) => (
  <SidebarPage>
    <Sidebar>
      <SidebarItem icon={CreateComponentIcon} to="create" text="Create..." />
    </Sidebar>
    {children}
  </SidebarPage>
);
`,
      'packages/app/src/components/catalog/EntityPage.tsx': `
import {
  EntityAboutCard as EntityGroupProfileCard,
  EntityLayout,
  EntitySwitch,
  isKind,
} from '@backstage/plugin-catalog';
import Grid from '@material-ui/core/Grid';

const overviewContent = (
  <Grid container spacing={3} alignItems="stretch">
  </Grid>
);

const defaultEntityPage = (
  <EntityLayout>
    <EntityLayout.Route path="/" title="Overview">
      {overviewContent}
    </EntityLayout.Route>
  </EntityLayout>
);

export const entityPage = (
  <EntitySwitch>
    <EntitySwitch.Case if={isKind('group')}>
      <EntityLayout>
        <EntityLayout.Route path="/" title="Overview">
          <Grid container>
            <Grid item>
              <EntityGroupProfileCard />
            </Grid>
          </Grid>
        </EntityLayout.Route>
      </EntityLayout>
    </EntitySwitch.Case>
    <EntitySwitch.Case>{defaultEntityPage}</EntitySwitch.Case>
  </EntitySwitch>
);
`,
    },
  },
};
