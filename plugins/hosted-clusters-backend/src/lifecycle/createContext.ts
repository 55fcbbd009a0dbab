import { ExpiryStore } from '../database/ExpiryStore';
import { HoldStore } from '../database/HoldStore';
import { NoticeStore } from '../database/NoticeStore';
import { ReservationStore } from '../database/ReservationStore';
import { TimelineStore } from '../database/TimelineStore';
import type { Context } from './Context';

export function createContext(
  parts: Pick<
    Context,
    'fleet' | 'planner' | 'settings' | 'database' | 'metrics' | 'logger' | 'now'
  >,
): Context {
  const { database } = parts;
  return {
    ...parts,
    reservations: new ReservationStore(database),
    holds: new HoldStore(database),
    expiries: new ExpiryStore(database),
    timeline: new TimelineStore(database),
    notices: new NoticeStore(database),
  };
}
