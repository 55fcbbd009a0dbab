import { InputError } from '@backstage/errors';
import { z } from 'zod';
import type { Order, Position } from './orderOf';

const cursorSchema = z.object({
  sort: z.string(),
  order: z.string(),
  key: z.string().optional(),
  id: z.string(),
});

/** A cursor names a place in the order, not an offset, so it holds while clusters come and go, and on any replica. */
export function encodeCursor(order: Order, { key, id }: Position): string {
  const json = JSON.stringify({ ...order, key, id });
  return Buffer.from(json).toString('base64url');
}

export function decodeCursor({ sort, order }: Order, text: string): Position {
  let cursor: z.output<typeof cursorSchema>;
  try {
    const json = Buffer.from(text, 'base64url').toString();
    cursor = cursorSchema.parse(JSON.parse(json));
  } catch {
    throw new InputError(
      "The cursor is not valid. Pass a page's pageInfo.nextCursor as it is.",
    );
  }
  if (cursor.sort !== sort || cursor.order !== order) {
    throw new InputError(
      'The cursor belongs to another sort order. Start again from the first page.',
    );
  }
  return cursor;
}
