import * as fc from 'fast-check';
import { CHANGE_FIELDS, parseClusterChange } from './parseClusterChange';

jest.setTimeout(120_000);

const schedule = { sleep: '0 19 * * 1-5', wake: '0 7 * * 1-5' };

it.each([
  [
    { workers: '0', version: 'v4.20', owner: 'Team-B' },
    { workers: 0, version: '4.20', owner: 'group:default/team-b' },
  ],
  [{ workers: { min: '1', max: 3 } }, { workers: { min: 1, max: 3 } }],
  [{ workers: ' 1 to 3' }, { workers: { min: 1, max: 3 } }],
  [{ lifetime: '2 hours', workers: '' }, { lifetime: 7_200_000 }],
  [
    { sleeping: 'true', protected: false },
    { sleeping: true, protected: false },
  ],
  [
    { sleeping: ' Yes', protected: 'OFF' },
    { sleeping: true, protected: false },
  ],
  [
    { sleeping: 1, protected: '"0"' },
    { sleeping: true, protected: false },
  ],
  [
    { pools: { ' GPU': { type: 'Gpu', workers: '1-2' }, old: 'none' } },
    { pools: { gpu: { type: 'gpu', workers: { min: 1, max: 2 } }, old: null } },
  ],
  [
    { sshKey: null, pullSecret: '', proxy: { trustedCA: 'none' } },
    { sshKey: null, proxy: { trustedCA: null } },
  ],
  [{ sleepSchedule: null }, { sleepSchedule: null }],
  [{ sleepSchedule: 'None ' }, { sleepSchedule: null }],
  [
    { sleepSchedule: { ...schedule, sleep: ' 0  19 * * 1-5' } },
    { sleepSchedule: { ...schedule, timeZone: 'UTC' } },
  ],
  [
    { sleepSchedule: { ...schedule, timeZone: 'europe/berlin' } },
    { sleepSchedule: { ...schedule, timeZone: 'Europe/Berlin' } },
  ],
  [
    { sleepSchedule: { ...schedule, timeZone: 'CET' } },
    { sleepSchedule: { ...schedule, timeZone: 'CET' } },
  ],
])('reads %j', (typed, change) => {
  expect(parseClusterChange(typed)).toEqual({ change, findings: [] });
});

it.each([
  [{}, '', 'nothing to change'],
  [[], '', 'Expected an object'],
  [{ arch: 'arm64' }, 'arch', 'no field'],
  [{ workers: -1 }, 'workers', 'whole number'],
  [{ workers: { min: 3, max: 2 } }, 'workers.max', 'at least 3'],
  [{ workers: { min: 1 } }, 'workers.max', 'required'],
  [{ pools: ['gpu'] }, 'pools', 'pools by name'],
  [{ pools: { 'my pool': {} } }, 'pools', 'cannot name a pool'],
  [{ pools: { gpu: { size: 1 } } }, 'pools.gpu.size', 'no field'],
  [{ pools: { gpu: { workers: -1 } } }, 'pools.gpu.workers', 'whole number'],
  [
    { sleepSchedule: { ...schedule, wake: '0 0 31 2 *' } },
    'sleepSchedule.wake',
    'never comes',
  ],
  [{ lifetime: 30 }, 'lifetime', 'needs a unit'],
  [{ sleeping: 'maybe' }, 'sleeping', 'true or false'],
  [{ sleeping: 2 }, 'sleeping', 'true or false'],
  [
    { sleepSchedule: { ...schedule, timeZone: 'Mars/Olympus' } },
    'sleepSchedule.timeZone',
    'IANA',
  ],
])('refuses %j', (typed, field, cause) => {
  expect(parseClusterChange(typed)).toEqual({
    change: {},
    findings: [
      { severity: 'error', field, message: expect.stringContaining(cause) },
    ],
  });
});

it('gives a change or a finding for any input', async () => {
  const key = fc.constantFrom(...CHANGE_FIELDS);
  await fc.assert(
    fc.property(
      fc.oneof(fc.dictionary(key, fc.jsonValue()), fc.anything()),
      body => {
        const { change, findings } = parseClusterChange(body);
        expect(findings.length + Object.keys(change).length).toBeGreaterThan(0);
      },
    ),
    { seed: 20_262, numRuns: 500 },
  );
});
