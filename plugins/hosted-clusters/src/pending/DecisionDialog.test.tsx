import { fakeApi } from '../__testUtils__/fakeApi';
import { aCluster, minutesFromNow } from '../__testUtils__/samples';
import { show } from '../__testUtils__/show';
import { press } from '../__testUtils__/user';
import { DecisionDialog } from './DecisionDialog';

it('decides on the request and the terms that it shows', async () => {
  const api = fakeApi();
  const termsAt = minutesFromNow(-5);
  const pending = {
    uid: 'request',
    kind: 'creation',
    summary: 'One worker.',
    uses: { workers: 1, cores: 2, memory: 2 ** 33 },
    requestedBy: 'user:default/jane',
    requestedAt: minutesFromNow(-10),
    givesUpAt: minutesFromNow(60),
    termsAt,
  };
  await show(
    <DecisionDialog
      name="approve"
      cluster={aCluster({ pending })}
      onDone={jest.fn()}
      onClose={jest.fn()}
    />,
    api,
  );
  await press('Approve');
  expect(api.decide).toHaveBeenCalledWith(
    'shop',
    { approved: true, reason: '', termsAt },
    { uid: 'request' },
  );
});
