import { mockCredentials } from '@backstage/backend-test-utils';
import { NotAllowedError } from '@backstage/errors';
import { GroupsUnknownError } from './ask';
import { LastAnswers } from './LastAnswers';

const ANN = mockCredentials.user('user:default/ann');
const FIRST = { scope: 'all' };
const failure = () => Promise.reject(new Error('503'));
const silence = () => new Promise(() => {});

async function afterOneAnswer(credentials = ANN, isEnabled = true) {
  const database = {
    isDown: true,
    ping: async () => (database.isDown ? failure() : undefined),
  };
  const answers = new LastAnswers(database, isEnabled);
  await answers.orLast(credentials, Promise.resolve(FIRST));
  return { database, answers };
}

afterEach(() => jest.restoreAllMocks());

it.each([
  ['fails', failure],
  ['is silent', silence],
])(
  'gives the last answer while the database is down and Backstage %s',
  async (_, ask) => {
    const { answers } = await afterOneAnswer();

    expect(await answers.orLast(ANN, ask())).toBe(FIRST);
  },
);

it('takes a new answer, and keeps that one', async () => {
  const { answers } = await afterOneAnswer();
  const denial = { scope: 'none' };

  expect(await answers.orLast(ANN, Promise.resolve(denial))).toBe(denial);
  expect(await answers.orLast(ANN, failure())).toBe(denial);
});

it('waits for a slow answer while the database is up', async () => {
  const { answers, database } = await afterOneAnswer();
  const denial = { scope: 'none' };
  const slow = new Promise(resolve => {
    database.ping = async () => void setImmediate(resolve, denial);
  });

  expect(await answers.orLast(ANN, slow)).toBe(denial);
});

it('lets a failure stand that the database does not explain, also in a later outage', async () => {
  const { answers, database } = await afterOneAnswer();

  database.isDown = false;
  await expect(answers.orLast(ANN, failure())).rejects.toThrow('503');
  database.isDown = true;
  await expect(answers.orLast(ANN, failure())).rejects.toThrow('503');
});

describe.each([
  ['is not allowed', new NotAllowedError('no')],
  ['gets a 403', Object.assign(new Error('no'), { statusCode: 403 })],
  ['is no longer on record', new GroupsUnknownError('no')],
])('when the user %s', (_, refusal) => {
  it('lets that stand while the database is down', async () => {
    const { answers } = await afterOneAnswer();

    await expect(answers.orLast(ANN, Promise.reject(refusal))).rejects.toBe(
      refusal,
    );
  });

  it('has no answer in a later outage, also if a write learnt it', async () => {
    const { answers } = await afterOneAnswer();

    await expect(answers.note(ANN, Promise.reject(refusal))).rejects.toBe(
      refusal,
    );
    await expect(answers.orLast(ANN, failure())).rejects.toThrow('503');
  });
});

it('gives the last answer when the database goes while Backstage is asked', async () => {
  const { answers, database } = await afterOneAnswer();
  const asked = new Promise((_, reject) => {
    database.ping = async () => {
      database.ping = failure;
      setImmediate(reject, new Error('503'));
    };
  });

  expect(await answers.orLast(ANN, asked)).toBe(FIRST);
});

it.each([
  ['another user', mockCredentials.user('user:default/bob')],
  ['another sign-in', { ...ANN, expiresAt: new Date(1) }],
  [
    'a service that acts for the user',
    mockCredentials.user('user:default/ann', {
      actor: { subject: 'plugin:x' },
    }),
  ],
])('has no answer for %s', async (_, credentials) => {
  const { answers } = await afterOneAnswer();

  await expect(answers.orLast(credentials, failure())).rejects.toThrow('503');
});

it.each([
  ['for a service', mockCredentials.service(), true],
  ['when config says so', ANN, false],
])('keeps nothing %s', async (_, credentials, isEnabled) => {
  const { answers } = await afterOneAnswer(credentials, isEnabled);

  await expect(answers.orLast(credentials, failure())).rejects.toThrow('503');
});

it('keeps an answer for ten minutes, however often it is used', async () => {
  const { answers } = await afterOneAnswer();
  const start = performance.now();
  const askAfter = minutes => {
    jest.spyOn(performance, 'now').mockReturnValue(start + minutes * 60_000);
    return answers.orLast(ANN, failure());
  };

  expect(await askAfter(9.9)).toBe(FIRST);
  await expect(askAfter(10.1)).rejects.toThrow('503');
});
