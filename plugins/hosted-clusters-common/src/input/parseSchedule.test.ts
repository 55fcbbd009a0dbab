import { parseSchedule } from './parseSchedule';

it('refuses a schedule that wakes when it sleeps', () => {
  expect(parseSchedule({ sleep: '0 7 * * 1-5', wake: '0  7 * * 1-5' })).toEqual(
    {
      findings: [
        expect.objectContaining({
          field: 'sleepSchedule.wake',
          message: expect.stringContaining('never sleep'),
        }),
      ],
    },
  );
});
