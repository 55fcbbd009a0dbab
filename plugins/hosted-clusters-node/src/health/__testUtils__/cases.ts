import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseAllDocuments } from 'yaml';

const FOLDER = join(__dirname, '../__fixtures__/cases');

export function readObjects(path) {
  return existsSync(path)
    ? parseAllDocuments(readFileSync(path, 'utf8'))
        .map(document => document.toJS())
        .flatMap(object => object?.items ?? object ?? [])
    : undefined;
}

export const CASE_NAMES = readdirSync(FOLDER).filter(
  name => name !== 'README.md',
);

const parsed = new Map();

/** A fresh copy of a case: its objects, its time and its label. */
export function readCase(name) {
  if (!parsed.has(name)) {
    const file = part => join(FOLDER, name, part);
    const content = {
      management: readObjects(file('management.yaml')) ?? [],
      guest: readObjects(file('guest.yaml')),
      expected: JSON.parse(readFileSync(file('expected.json'), 'utf8')),
    };
    parsed.set(name, JSON.stringify(content));
  }
  const { expected, ...snapshot } = JSON.parse(parsed.get(name));
  return { snapshot, now: new Date(expected.now), expected };
}

export const faultsOf = health =>
  health.findings.filter(({ severity }) => severity !== 'info');

export const causesOf = health => faultsOf(health).map(({ cause }) => cause);

export const textOf = ({ summary, evidence }) =>
  [
    summary,
    ...evidence.map(({ object, detail }) => `${object} ${detail}`),
  ].join('\n');
