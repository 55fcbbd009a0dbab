import type { ReactElement } from 'react';
import { Navigate } from 'react-router-dom';
import { useLinks } from './useLinks';

export function ToClusterPage({ id }: { id: string }): ReactElement {
  return <Navigate replace to={`${useLinks().fleet}/${id}`} />;
}
