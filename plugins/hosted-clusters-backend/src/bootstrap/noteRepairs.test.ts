import { noteRepairs } from './noteRepairs';

const SEEN = Date.parse('2030-01-01T00:00:00Z');

function watcher() {
  const notes = [];
  const context = { record: {}, note: ({ message }) => notes.push(message) };
  const memory = { seen: { at: SEEN } };
  const look = found =>
    noteRepairs(context, { changed: [], labelled: [], ...found }, memory);
  return { notes, look };
}

const namespace = (name, age) => ({
  kind: 'Namespace',
  metadata: { name, creationTimestamp: new Date(SEEN - age).toISOString() },
});

it("does not call a new namespace's first labels drift", async () => {
  const { notes, look } = watcher();
  await look({ labelled: [namespace('new', 0), namespace('old', 60_000)] });
  expect(notes).toEqual(['Repaired drift in Namespace old.']);
});

it('stops noting a repair that keeps being undone, until it has held once', async () => {
  const { notes, look } = watcher();
  const changed = [namespace('apps', 0)];
  for (let round = 0; round < 10; round++) {
    await look({ changed });
  }
  expect(notes).toHaveLength(3);
  expect(notes[2]).toContain('Something keeps undoing this');
  await look({});
  await look({ changed });
  expect(notes).toHaveLength(4);
});
