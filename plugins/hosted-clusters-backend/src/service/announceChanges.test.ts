import { announceChanges } from './announceChanges';

const pass = (ms: number) => jest.advanceTimersByTimeAsync(ms);

function source() {
  const listeners = new Set<() => void>();
  return {
    change: () => listeners.forEach(listener => listener()),
    subscribe(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
  };
}

function start() {
  jest.useFakeTimers();
  const fleet = { ...source(), catalogFeed: jest.fn().mockReturnValue({}) };
  const timeline = source();
  const signals = { publish: jest.fn().mockResolvedValue(undefined) };
  const events = { publish: jest.fn().mockResolvedValue(undefined) };
  const logger = { debug: jest.fn() };
  const stop = announceChanges(
    { fleet, timeline },
    { signals, events, logger },
  );
  const messages = () =>
    signals.publish.mock.calls.map(([{ message }]) => message);
  return { fleet, timeline, signals, events, stop, messages };
}

it('gathers changes into one signal that names no cluster, and tells the catalog only when its feed changed', async () => {
  const { fleet, signals, events } = start();
  fleet.change();
  fleet.change();
  await pass(500);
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

  fleet.catalogFeed.mockReturnValue({ items: [{ id: 'three' }] });
  fleet.change();
  await pass(500);
  expect(events.publish.mock.calls).toEqual([
    [{ topic: 'hosted-clusters.catalog', eventPayload: {} }],
  ]);
});

it('announces a first change soon, and a stream of them every 300 ms', async () => {
  const { fleet, messages } = start();
  fleet.change();
  await pass(50);
  expect(messages()).toHaveLength(1);
  for (let count = 0; count < 300; count++) {
    fleet.change();
    await pass(10);
  }
  expect(messages()).toHaveLength(11);
});

it('announces an entry in the timeline', async () => {
  const { timeline, messages } = start();
  timeline.change();
  await pass(500);
  expect(messages()).toEqual([{}]);
});

it('says between changes how long ago the last one was, also after a signal that failed', async () => {
  const { fleet, signals, messages } = start();
  signals.publish.mockRejectedValueOnce(new Error('The bus is down'));
  await pass(20_000);
  fleet.change();
  await pass(20_000);
  expect(messages()).toEqual([
    { quietMs: 1_000 },
    { quietMs: 16_000 },
    {},
    { quietMs: 1_050 },
    { quietMs: 16_050 },
  ]);
});

it('says nothing once stopped', async () => {
  const { fleet, timeline, stop, messages } = start();
  stop();
  fleet.change();
  timeline.change();
  await pass(60_000);
  expect(messages()).toEqual([]);
});
