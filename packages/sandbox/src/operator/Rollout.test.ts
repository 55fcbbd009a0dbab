import { NEW_IMAGE, OLD_IMAGE } from '../__testUtils__/hubDriver';
import { Pace } from './Pace';
import { readRelease } from './Release';
import { advance, isServing } from './Rollout';

const release = readRelease(NEW_IMAGE);
const ready = { apiIsUp: true, hasWorkers: true };
const instantly = () => new Pace(100, () => {});

afterEach(() => jest.useRealTimers());

describe('advance', () => {
  it('takes the steps of an install one at a time, in order', () => {
    jest.useFakeTimers();
    let wait = 0;
    const pace = new Pace(1, ms => (wait = ms));
    const steps = [];
    let rollout;
    while (rollout?.step !== 'complete') {
      jest.advanceTimersByTime(wait);
      rollout = advance(rollout, release, { ...ready, pace });
      steps.push(rollout.step);
    }

    expect(steps.join(' ')).toBe(
      'created infrastructure etcd apiServer controlPlane network dns ingress complete',
    );
  });

  it.each([
    [{ apiIsUp: false }, 'etcd'],
    [{ hasWorkers: false }, 'controlPlane'],
  ])('with %j stops after %s', (lack, step) => {
    expect(
      advance(undefined, release, { ...ready, ...lack, pace: instantly() })
        .step,
    ).toBe(step);
  });

  it('keeps the control plane serving while an upgrade begins', () => {
    const old = advance(undefined, readRelease(OLD_IMAGE), {
      ...ready,
      pace: instantly(),
    });
    const upgrading = advance(old, release, {
      ...ready,
      pace: new Pace(0.001, () => {}),
    });

    expect(
      upgrading.history.map(one => [one.version, Boolean(one.completionTime)]),
    ).toEqual([
      ['4.20.8', false],
      ['4.19.20', true],
    ]);
    expect(isServing(upgrading)).toBe(true);
  });
});
