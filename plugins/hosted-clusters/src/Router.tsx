import type { ReactElement } from 'react';
import { Route, Routes } from 'react-router-dom';
import { ClusterPage } from './cluster/ClusterPage';
import { FleetPage } from './fleet/FleetPage';

export function Router(): ReactElement {
  return (
    <Routes>
      <Route index element={<FleetPage />} />
      <Route path=":id" element={<ClusterPage />} />
    </Routes>
  );
}
