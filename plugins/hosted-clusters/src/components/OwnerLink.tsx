import { Link } from '@backstage/ui';
import type { ReactElement } from 'react';
import { useLinks } from '../entities/useLinks';
import { shortRef } from '../text/shortRef';

// The owner comes from an annotation, which anyone with access to the hub can edit.
const GROUP_REF = /^group:[\w.-]+\/[\w.-]+$/;

export function OwnerLink({ owner }: { owner: string }): ReactElement {
  const links = useLinks();
  return GROUP_REF.test(owner) ? (
    <Link standalone href={links.group(owner)}>
      {shortRef(owner)}
    </Link>
  ) : (
    <>{owner}</>
  );
}
