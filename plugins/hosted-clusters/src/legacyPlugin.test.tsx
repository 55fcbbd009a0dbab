import {
  AppRouter,
  createSpecializedApp,
  FlatRoutes,
  type AppOptions,
} from '@backstage/core-app-api';
import {
  attachComponentData,
  createApiFactory,
  discoveryApiRef,
  errorApiRef,
  fetchApiRef,
} from '@backstage/core-plugin-api';
import {
  catalogApiRef,
  EntityProvider,
  entityRouteRef,
} from '@backstage/plugin-catalog-react';
import { catalogApiMock } from '@backstage/plugin-catalog-react/testUtils';
import {
  ScaffolderFieldExtensions,
  useCustomFieldExtensions,
} from '@backstage/plugin-scaffolder-react';
import { MockErrorApi } from '@backstage/test-utils';
import { render, screen } from '@testing-library/react';
import type { PropsWithChildren } from 'react';
import { BrowserRouter, Route, useOutlet } from 'react-router-dom';
import { fakeApi } from './__testUtils__/fakeApi';
import { anEntity } from './__testUtils__/samples';
import { TemplateForm } from './__testUtils__/TemplateForm';
import { press } from './__testUtils__/user';
import {
  EntityClusterCard,
  EntityClusterContent,
  EntityGroupClustersCard,
  HostedClusterNameFieldExtension,
  HostedClusterOwnerFieldExtension,
  HostedClusterProfileFieldExtension,
  HostedClustersPage,
} from './index';

const backend = fakeApi();
const ROUTES: Record<string, (query: object) => Promise<unknown>> = {
  '/clusters': backend.listClusters,
  '/clusters/shop/overview': backend.getOverview,
  '/identity': backend.getIdentity,
  '/preflight': backend.preflight,
  '/profiles': backend.listProfiles,
  '/quota': backend.getQuota,
};

async function fetch(address: unknown) {
  const { pathname, searchParams } = new URL(String(address));
  const body = await ROUTES[pathname](Object.fromEntries(searchParams));
  return { ok: true, status: 200, json: async () => body } as Response;
}

const Children = ({ children }: PropsWithChildren) => <>{children}</>;

function EntityPage({ children }: PropsWithChildren) {
  return (
    <EntityProvider entity={anEntity('Resource', 'shop', 'shop')}>
      {children}
    </EntityProvider>
  );
}
attachComponentData(EntityPage, 'core.mountPoint', entityRouteRef);

const FIELDS = { name: 'Name', owner: 'Owner', profile: 'Profile' };

function ScaffolderPage() {
  return (
    <TemplateForm
      fields={FIELDS}
      required={Object.keys(FIELDS)}
      extensions={useCustomFieldExtensions(useOutlet())}
    />
  );
}

/** An app of the old frontend system, without signals. It finds the plugin and its API through the extensions. */
function openApp(path: string) {
  window.history.pushState({}, '', path);
  const app = createSpecializedApp({
    apis: [
      createApiFactory(discoveryApiRef, {
        getBaseUrl: async () => 'http://localhost',
      }),
      createApiFactory(fetchApiRef, { fetch }),
      createApiFactory(errorApiRef, new MockErrorApi()),
      createApiFactory(catalogApiRef, catalogApiMock()),
    ],
    configLoader: async () => [],
    icons: {} as AppOptions['icons'],
    themes: [
      { id: 'light', title: 'Light', variant: 'light', Provider: Children },
    ],
    components: {
      Router: BrowserRouter,
      Progress: () => null,
      BootErrorPage: ({ error }) => <>{error.message}</>,
      ErrorBoundaryFallback: ({ error }) => <>{error.message}</>,
      NotFoundErrorPage: () => null,
    },
  });
  const App = app.createRoot(
    <AppRouter>
      <FlatRoutes>
        <Route path="/hosted-clusters" element={<HostedClustersPage />} />
        <Route
          path="/catalog/:namespace/:kind/:name"
          element={
            <EntityPage>
              <EntityClusterCard />
              <EntityClusterContent />
              <EntityProvider entity={anEntity('Group', 'team-a')}>
                <EntityGroupClustersCard />
              </EntityProvider>
            </EntityPage>
          }
        />
        <Route path="/create" element={<ScaffolderPage />}>
          <ScaffolderFieldExtensions>
            <HostedClusterNameFieldExtension />
            <HostedClusterOwnerFieldExtension />
            <HostedClusterProfileFieldExtension />
          </ScaffolderFieldExtensions>
        </Route>
      </FlatRoutes>
    </AppRouter>,
  );
  render(<App />);
}

it('shows the fleet page, and leads from it to the tab and the cards', async () => {
  openApp('/hosted-clusters');
  await press('shop', 'link');
  expect(await screen.findByText('Cluster status')).toBeVisible();
  expect(
    await screen.findByRole('grid', { name: 'Operators' }),
  ).toHaveTextContent('console');
  expect(await screen.findByText('2 of 5')).toBeVisible();
});

it('gives the scaffolder its fields', async () => {
  openApp('/create');
  expect(await screen.findByText('Quota left: 3 of 5 clusters.')).toBeVisible();
  expect(
    await screen.findByRole('radio', { name: 'dev', checked: true }),
  ).toBeVisible();
});
