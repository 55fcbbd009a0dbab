import { CredentialCache, FILE_MAX_AGE } from './CredentialCache';
import { DEFAULT_DEADLINE } from './Transport';

// Loaded by its path, it sees the fake clock.
jest.mock('p-timeout', () => jest.requireActual(require.resolve('p-timeout')));

const never = () => new Promise(() => {});
const token = value => ({ headers: { authorization: value } });

beforeEach(() => jest.useFakeTimers());
afterEach(() => jest.useRealTimers());

function setUp(read) {
  const cache = new CredentialCache({
    credentials: { read, maxAge: FILE_MAX_AGE },
  });
  return async function getBeforeDeadline() {
    let outcome;
    cache.get().then(
      ({ headers }) => (outcome = headers.authorization),
      ({ message }) => (outcome = message),
    );
    await jest.advanceTimersByTimeAsync(DEFAULT_DEADLINE - 1);
    return outcome;
  };
}

it('goes on with the current credentials when a read hangs, and reads again later', async () => {
  const get = setUp(
    jest
      .fn(async () => token('new'))
      .mockResolvedValueOnce(token('old'))
      .mockImplementationOnce(never),
  );
  await get();

  jest.advanceTimersByTime(FILE_MAX_AGE);
  expect(await get()).toBe('old');

  jest.advanceTimersByTime(FILE_MAX_AGE);
  expect(await get()).toBe('new');
});

it('reads again at once when the first read has hung', async () => {
  const get = setUp(
    jest.fn(async () => token('new')).mockImplementationOnce(never),
  );

  expect(await get()).toBe('they did not come in time');
  expect(await get()).toBe('new');
});
