import { announceChanges } from './announceChanges';

it('gathers changes into one signal that names no cluster, and tells the catalog only when its feed changed', async () => {
  jest.useFakeTimers();
  let feed = { items: [] };
  let change;
  const fleet = {
    catalogFeed: () => feed,
    subscribe(listener) {
      change = listener;
      return () => {};
    },
  };
  const [signals, events] = [{ publish: jest.fn() }, { publish: jest.fn() }];
  announceChanges(fleet, { signals, events, logger: console });

  change({ id: 'one' });
  change({ id: 'two' });
  await jest.runAllTimersAsync();
  expect(signals.publish.mock.calls).toEqual([
    [
      {
        recipients: { type: 'broadcast' },
        channel: 'hosted-clusters',
        message: {},
      },
    ],
  ]);
  expect(events.publish).not.toHaveBeenCalled();

  feed = { items: [{ id: 'three' }] };
  change({ id: 'three' });
  await jest.runAllTimersAsync();
  expect(events.publish.mock.calls).toEqual([
    [{ topic: 'hosted-clusters.catalog', eventPayload: {} }],
  ]);
});
