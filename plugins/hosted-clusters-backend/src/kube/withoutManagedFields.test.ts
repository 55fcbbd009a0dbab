import * as fc from 'fast-check';
import { withoutManagedFields } from './withoutManagedFields';

it('empties managedFields and changes nothing else, whatever the texts in and around them', async () => {
  const text = fc.string({
    unit: fc.constantFrom(
      '"',
      '\\',
      '[',
      ']',
      ',',
      'é',
      '"managedFields":[',
      '"managedFields":[1]',
    ),
  });

  await fc.assert(
    fc.property(text, text, text, (before, key, after) => {
      const list = managedFields => ({
        items: Array(2).fill({
          before,
          metadata: { managedFields },
          after: [after],
        }),
      });
      const json = JSON.stringify(
        list([{ fieldsV1: { [key]: {} } }, { manager: key }]),
      );

      expect(JSON.parse(withoutManagedFields(json))).toEqual(list([]));
    }),
    { seed: 1, numRuns: 500 },
  );
});
