import { maintenanceWindowSchema } from './input/values/maintenanceWindowSchema';
import { formatWindow, isWindowOpen } from './maintenanceWindow';

it.each([
  ['Sat,Sun 02:00-06:00 Europe/Berlin', 'Sat,Sun 02:00-06:00 Europe/Berlin'],
  [
    '  "sundays and SATURDAY  2:00 to 6 (europe/berlin)" ',
    'Sat,Sun 02:00-06:00 Europe/Berlin',
  ],
  ['Fri – Mon 22.30–04.00', 'Mon,Fri,Sat,Sun 22:30-04:00 UTC'],
  [
    'weekdays 00:00-24:00 Etc/GMT+5',
    'Mon,Tue,Wed,Thu,Fri 00:00-24:00 Etc/GMT+5',
  ],
  ['every day 1-3', 'Daily 01:00-03:00 UTC'],
  [{ start: '01:00', end: '03:00' }, 'Daily 01:00-03:00 UTC'],
  [
    {
      days: ['Tue', 'thurs'],
      start: '1:00',
      end: '3:00',
      timeZone: 'Asia/Kolkata',
    },
    'Tue,Thu 01:00-03:00 Asia/Kolkata',
  ],
])('reads %j, and reads back what it writes', (typed, clean) => {
  const window = maintenanceWindowSchema.parse(typed);

  expect(formatWindow(window)).toBe(clean);
  expect(maintenanceWindowSchema.parse(clean)).toEqual(window);
});

it.each([
  ['0 2 * * 6', 'such as "Sat,Sun 02:00-06:00'],
  ['Sat 2am-6am', 'such as "Sat,Sun 02:00-06:00'],
  ['Sat 2-6pm', 'IANA time zone'],
  ['Caturday 02:00-06:00', '"caturday" is no day'],
  ['Mon-Wed-Fri 02:00-06:00', 'a list as Mon,Wed,Fri'],
  ['Sat 24:00-06:00', 'the start as a time of day'],
  ['Sat 02:00-06:61', 'the end as a time of day'],
  ['Sat 02:00-02:00', 'at least 30 minutes'],
  ['Sat 23:50-00:10', 'at least 30 minutes'],
  ['Sat 02:00-06:00 Berlin', 'IANA time zone'],
  ['Mon-Fri 9-5', 'through the night'],
  ['Mon-Fri 9:00-5:00', 'through the night'],
  ['Sat 10:00-2:00', 'through the night'],
  ['9-5:30', 'through the night'],
  ['Sat 02:00-06:00 BST', 'more than one zone'],
  ['Sat 02:00-06:00 est', 'more than one zone'],
  [{ start: '02:00', duration: '4h' }, 'only the fields days, start, end'],
  ['x'.repeat(201), 'too long'],
])('refuses %j', (typed, message) => {
  expect(
    maintenanceWindowSchema.safeParse(typed).error.issues[0].message,
  ).toContain(message);
});

/** When it is open between two times, in UTC. */
function openings(text, from, hours) {
  const window = maintenanceWindowSchema.parse(text);
  const edges = [];
  for (let quarter = 0; quarter < hours * 4; quarter++) {
    const time = new Date(Date.parse(from) + quarter * 900_000);
    if (isWindowOpen(window, time) === (edges.length % 2 === 0)) {
      edges.push(time.toISOString().slice(5, 16));
    }
  }
  return edges.join(' ');
}

it.each([
  [
    'runs past midnight and past the end of the week',
    'Sun 22:00-02:00',
    '2027-01-02',
    '01-03T22:00 01-04T02:00',
  ],
  [
    'is on the day of its own zone',
    'Mon 01:00-02:00 Asia/Kolkata',
    '2027-01-02',
    '01-03T19:30 01-03T20:30',
  ],
  [
    'moves with summer time',
    'Sat,Mon 04:00-05:00 Europe/Berlin',
    '2027-03-27',
    '03-27T03:00 03-27T04:00 03-29T02:00 03-29T03:00',
  ],
  [
    'loses the hour that is skipped',
    'Sun 02:00-04:00 Europe/Berlin',
    '2027-03-27',
    '03-28T01:00 03-28T02:00',
  ],
  [
    'has the repeated hour twice',
    'Sun 02:00-03:00 Europe/Berlin',
    '2027-10-30',
    '10-31T00:00 10-31T02:00',
  ],
])('a window %s', (_, text, from, expected) => {
  expect(openings(text, from, 96)).toBe(expected);
});
