import { Store } from './Store';

const object = (name, version, uid = name) => ({
  apiVersion: 'v1',
  kind: 'ConfigMap',
  metadata: { name, uid, resourceVersion: String(version) },
});

async function* list(version, ...pages) {
  for (const items of pages) {
    if (items instanceof Error) {
      throw items;
    }
    yield { items, resourceVersion: String(version) };
  }
}

const contents = store =>
  store
    .items()
    .map(({ metadata }) => `${metadata.name}@${metadata.resourceVersion}`);

describe('Store', () => {
  it('tells only of what a second list has changed', async () => {
    const onChange = jest.fn();
    const store = new Store({ onChange });
    await store.replace(
      list(3, [object('a', 1), object('b', 2), object('c', 3)]),
    );
    onChange.mockClear();

    await store.replace(list(5, [object('a', 1)], [object('b', 4)]));

    expect(onChange.mock.calls).toEqual([
      [object('b', 2), object('b', 4)],
      [object('c', 3), undefined],
    ]);
  });

  it('removes nothing when a list breaks off', async () => {
    const store = new Store();
    await store.replace(list(2, [object('a', 1), object('b', 2)]));

    await expect(
      store.replace(list(3, [object('a', 3)], new Error('cut'))),
    ).rejects.toThrow('cut');

    expect(contents(store)).toEqual(['a@3', 'b@2']);
  });

  it("keeps a write's result until the watch has caught up with it", async () => {
    const store = new Store();
    await store.replace(list(8, [object('a', 8)]));

    store.observe(object('a', 10));
    store.apply('MODIFIED', object('a', 9));
    expect(contents(store)).toEqual(['a@10']);

    store.apply('DELETED', object('a', 11));
    expect(contents(store)).toEqual([]);
  });

  it('does not bring back what the watch has seen deleted', () => {
    const store = new Store();
    store.apply('ADDED', object('a', 1));
    store.apply('DELETED', object('a', 3));

    store.observe(object('a', 2));

    expect(contents(store)).toEqual([]);
  });

  it('keeps what was created while a list was on its way', async () => {
    const store = new Store();
    const listing = store.replace(list(5, [object('a', 5)]));
    store.observe(object('b', 6));
    await listing;

    expect(contents(store)).toEqual(['b@6', 'a@5']);
  });

  it('follows a cluster that was restored to an earlier version', async () => {
    const store = new Store();
    await store.replace(list(90, [object('a', 90)]));
    store.observe(object('b', 91));

    await store.replace(list(7, [object('a', 7)]));

    expect(contents(store)).toEqual(['a@7']);
  });
});
