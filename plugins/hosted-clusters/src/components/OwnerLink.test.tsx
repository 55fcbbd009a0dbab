import { screen } from '@testing-library/react';
import { fakeApi } from '../__testUtils__/fakeApi';
import { show } from '../__testUtils__/show';
import { OwnerLink } from './OwnerLink';

it('says that there is no owner', async () => {
  await show(<OwnerLink />, fakeApi());
  expect(screen.getByText('No owner')).toBeVisible();
});
