import { KubeError } from '../kube/KubeError';
import { servesRouteApi } from './servesRouteApi';

// Jest's fake clock does not reach this module.
jest.mock('node:timers/promises', () => ({
  setTimeout: (delay, value) =>
    new Promise(resolve => setTimeout(resolve, delay, value)),
}));

beforeEach(() => jest.useFakeTimers());
afterEach(() => jest.useRealTimers());

it.each([
  [true, 499, true],
  [false, 499, false],
  [true, 501, undefined],
])('takes %s, after %d ms, as %s', async (served, delay, expected) => {
  const answer = servesRouteApi({
    serves: () => new Promise(resolve => setTimeout(resolve, delay, served)),
  });

  await jest.advanceTimersByTimeAsync(delay);

  expect(await answer).toBe(expected);
});

it("takes the hub's failure as not known, and hides no other error", async () => {
  const failing = error =>
    servesRouteApi({ serves: () => Promise.reject(error) });

  expect(await failing(new KubeError('It is down.', 'failed'))).toBeUndefined();
  await expect(failing(new TypeError('A bug.'))).rejects.toThrow('A bug.');
});
