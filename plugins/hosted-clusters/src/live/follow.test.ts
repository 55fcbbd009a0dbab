import { refusal } from '../__testUtils__/fakeApi';
import { fakeSignals } from '../__testUtils__/fakeSignals';
import { follow, type Follower } from './follow';

const read = jest.fn();
const onValue = jest.fn();
const onError = jest.fn();
const pass = (ms: number) => jest.advanceTimersByTimeAsync(ms);
let follower: Follower;
let hidden: boolean;

async function start(signals?: ReturnType<typeof fakeSignals>, settleMs = 0) {
  follower = follow({ signals, read, onValue, onError });
  await pass(settleMs);
  read.mockClear();
}

beforeEach(() => {
  jest.useFakeTimers();
  jest.resetAllMocks();
  hidden = false;
  jest.spyOn(document, 'hidden', 'get').mockImplementation(() => hidden);
  read.mockResolvedValue('fleet');
});
afterEach(() => follower.stop());

/** Heartbeats of a fleet whose last change was long ago. */
async function beat(signals: ReturnType<typeof fakeSignals>, times: number) {
  for (let count = 0; count < times; count++) {
    await pass(15_000);
    signals.send({ quietMs: 86_400_000 });
  }
}

it('reads at once on a signal, and never polls while heartbeats arrive', async () => {
  const signals = fakeSignals();
  await start(signals);
  await beat(signals, 240);
  expect(read).not.toHaveBeenCalled();
  signals.send();
  expect(read).toHaveBeenCalledTimes(1);
});

it('reads once when a heartbeat shows that it has missed a change', async () => {
  const signals = fakeSignals();
  await start(signals, 10_000);
  signals.send({ quietMs: 2_000 });
  await pass(15_000);
  signals.send({ quietMs: 17_000 });
  expect(read).toHaveBeenCalledTimes(1);
});

it('polls once its socket has gone silent, and until a new one works', async () => {
  const signals = fakeSignals();
  await start(signals);
  signals.close();
  await pass(36_000);
  expect(read).toHaveBeenCalledTimes(3);
  signals.send({ quietMs: 86_400_000 });
  await beat(signals, 10);
  expect(read).toHaveBeenCalledTimes(3);
});

it('notices a dead backend, and dates its value from the last heartbeat', async () => {
  const signals = fakeSignals();
  await start(signals);
  await beat(signals, 10);
  const lastBeat = new Date().toISOString();
  const down = new Error('Failed to fetch');
  read.mockRejectedValue(down);
  await pass(25_000);
  expect(onError.mock.calls).toEqual([[down, lastBeat]]);
});

it('keeps trying a failed read while heartbeats arrive', async () => {
  const signals = fakeSignals();
  read.mockRejectedValueOnce(refusal(503, 'Not yet.'));
  await start(signals);
  signals.send({ quietMs: 86_400_000 });
  await pass(5_000);
  expect(onValue).toHaveBeenCalledWith('fleet');
});

it('polls where signals are not installed', async () => {
  await start();
  await pass(15_000);
  expect(read).toHaveBeenCalledTimes(3);
});

it.each([
  ['with', fakeSignals()],
  ['without', undefined],
])(
  'reads nothing in a hidden tab %s signals, and catches up when it is shown',
  async (_, signals) => {
    await start(signals);
    hidden = true;
    signals?.send();
    await pass(600_000);
    expect(read).not.toHaveBeenCalled();
    hidden = false;
    document.dispatchEvent(new Event('visibilitychange'));
    expect(read).toHaveBeenCalledTimes(1);
  },
);

it('answers a burst of signals during a read with one more read', async () => {
  const signals = fakeSignals();
  await start(signals);
  for (let count = 0; count < 50; count++) {
    signals.send();
  }
  await pass(0);
  expect(read).toHaveBeenCalledTimes(2);
});

it('gives up on a read that hangs, and tries again', async () => {
  read.mockImplementationOnce(
    signal =>
      new Promise((_, reject) => signal.addEventListener('abort', reject)),
  );
  await start(fakeSignals(), 15_000);
  expect(onError).toHaveBeenCalledTimes(1);
  await pass(5_000);
  expect(onValue).toHaveBeenCalledWith('fleet');
});

it('does not repeat a read that was forbidden', async () => {
  read.mockRejectedValue(refusal(403, 'No.'));
  await start();
  await pass(600_000);
  expect(read).not.toHaveBeenCalled();
});

it('reads nothing once stopped', async () => {
  const signals = fakeSignals();
  await start(signals);
  follower.stop();
  signals.send();
  await pass(600_000);
  expect(read).not.toHaveBeenCalled();
});
