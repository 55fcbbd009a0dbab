import { parseAsTyped } from './parseAsTyped';

it.each(['pools:\n  ml: null', 'pools: { ml: ~ }', '{"pools": {"ml": null}}'])(
  'takes %j for the removal of a pool',
  text => {
    expect(parseAsTyped(text)).toEqual({ pools: { ml: null } });
  },
);

it('removes no pool whose lines are only commented out', () => {
  expect(() => parseAsTyped('pools:\n  ml:\n    # workers: 2\n')).toThrow(
    'pools.ml has nothing under it',
  );
});
