import { Link } from '@backstage/ui';
import type { ReactElement } from 'react';
import { useLinks } from '../entities/useLinks';
import { shortRef } from '../text/shortRef';
import { useText } from '../text/useText';
import { Muted } from './Muted';

// The owner comes from an annotation, which anyone with access to the hub can edit.
const GROUP_REF = /^group:[\w.-]+\/[\w.-]+$/;

export function OwnerLink({ owner }: { owner?: string }): ReactElement {
  const t = useText();
  const links = useLinks();
  if (!owner) {
    return <Muted>{t('value.noOwner')}</Muted>;
  }
  return GROUP_REF.test(owner) ? (
    <Link standalone href={links.group(owner)}>
      {shortRef(owner)}
    </Link>
  ) : (
    <>{owner}</>
  );
}
