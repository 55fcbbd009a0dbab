import type { z } from 'zod';
import { lengthOf, WEEKDAYS } from '../../maintenanceWindow';
import type { MaintenanceWindow, Weekday } from '../../types';
import { isRecord } from '../isRecord';
import { isBlank } from '../parseFields';
import { readText, unquote } from '../readText';
import { Refusal } from '../Refusal';
import { typed } from '../typed';
import { timeZoneSchema } from './timeZoneSchema';

const EXPECTED =
  'days, hours and a time zone, such as "Sat,Sun 02:00-06:00 Europe/Berlin"';
const FIELDS = ['days', 'start', 'end', 'timeZone'];
const TEXT =
  /^(?<days>\D*)(?<start>[\d:.]+) ?(?:[-–—]|to) ?(?<end>[\d:.]+)[ ,(]*(?<timeZone>[^ )]*)\)?$/i;
/** A sleeping cluster has to wake within it. */
const SHORTEST_MINUTES = 30;
const DAY_NAMES =
  'monday tuesday wednesday thursday friday saturday sunday'.split(' ');
const RANGES = new Map([
  ['daily', 'mon-sun'],
  ['weekday', 'mon-fri'],
  ['weekend', 'sat-sun'],
]);

function readDay(word: string): number {
  const index = DAY_NAMES.findIndex(
    name => word.length >= 2 && `${name}s`.startsWith(word),
  );
  if (index < 0) {
    throw new Refusal(
      `${JSON.stringify(word.slice(0, 20))} is no day. Write days as Sat,Sun or Mon-Fri, or leave them out for every day.`,
    );
  }
  return index;
}

function readDays(value: unknown): Weekday[] {
  const words = readText(
    Array.isArray(value) ? value.join() : (value ?? ''),
    'days, such as Sat,Sun',
    200,
  )
    .toLowerCase()
    .replace(/every ?day/, 'daily')
    .replace(/ *(?:[-–—]| to ) */g, '-')
    .split(/[\s,;]+/)
    .filter(word => word && !['and', 'every', 'from'].includes(word));
  const ranges = words.map(word =>
    (RANGES.get(word.replace(/s$/, '')) ?? word).split('-').map(readDay),
  );
  if (ranges.some(range => range.length > 2)) {
    throw new Refusal(
      'Write a range of days as Mon-Fri, and a list as Mon,Wed,Fri.',
    );
  }
  const sinceDay = (first: number, day: number): number =>
    (day - first + 7) % 7;
  return WEEKDAYS.filter(
    (_, day) =>
      ranges.length === 0 ||
      ranges.some(
        ([first, last = first]) =>
          sinceDay(first, day) <= sinceDay(first, last),
      ),
  );
}

function readTime(value: unknown, name: string): string {
  const expected = `the ${name} as a time of day on the 24-hour clock, such as "22:00"`;
  const [, hour, minute = '00'] =
    /^(\d\d?)(?:[:.]([0-5]\d))?$/.exec(readText(value, expected)) ?? [];
  const time = `${hour?.padStart(2, '0')}:${minute}`;
  if (!hour || time > (name === 'end' ? '24:00' : '23:59')) {
    throw new Refusal(`Expected ${expected}.`);
  }
  return time;
}

function readZone(value: unknown): string {
  const zone = timeZoneSchema.safeParse(isBlank(value) ? 'UTC' : value);
  if (!zone.success) {
    throw new Refusal(zone.error.issues[0].message);
  }
  return zone.data;
}

export const maintenanceWindowSchema: z.ZodType<MaintenanceWindow> = typed(
  value => {
    const fields = isRecord(value)
      ? value
      : TEXT.exec(unquote(readText(value, EXPECTED, 200)).replace(/\s+/g, ' '))
          ?.groups;
    if (!fields) {
      throw new Refusal(`Expected ${EXPECTED}.`);
    }
    if (Object.keys(fields).some(key => !FIELDS.includes(key))) {
      throw new Refusal(`A window has only the fields ${FIELDS.join(', ')}.`);
    }
    const window = {
      days: readDays(fields.days),
      start: readTime(fields.start, 'start'),
      end: readTime(fields.end, 'end'),
      timeZone: readZone(fields.timeZone),
    };
    if (window.start === window.end || lengthOf(window) < SHORTEST_MINUTES) {
      throw new Refusal(
        `A window lasts for at least ${SHORTEST_MINUTES} minutes. A whole day is 00:00-24:00.`,
      );
    }
    const hours = [fields.start, fields.end].map(String);
    if (
      window.end < window.start &&
      hours.every(hour => /^([1-9]|1[0-2])(:\d\d)?$/.test(hour)) &&
      hours.some(hour => !/^\d\d:/.test(hour))
    ) {
      throw new Refusal(
        `${hours.join('-')} would last through the night. Write whole times on the 24-hour clock, such as 09:00-17:00.`,
      );
    }
    return window;
  },
);
