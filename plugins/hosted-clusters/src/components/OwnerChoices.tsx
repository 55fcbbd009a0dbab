import type { ReactElement } from 'react';
import { shortRef } from '../text/shortRef';
import { Choices } from './Choices';

export function OwnerChoices(props: {
  groups: string[];
  value: string;
  onChoose(owner: string): void;
}): ReactElement {
  return (
    <Choices
      choices={props.groups.map(group => ({ value: shortRef(group) }))}
      value={shortRef(props.value)}
      onChoose={props.onChoose}
    />
  );
}
