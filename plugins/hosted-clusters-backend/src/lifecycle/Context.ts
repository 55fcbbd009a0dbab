import type { LoggerService } from '@backstage/backend-plugin-api';
import type { Settings } from '../config/readSettings';
import type { Database } from '../database/Database';
import type { ExpiryStore } from '../database/ExpiryStore';
import type { HoldStore } from '../database/HoldStore';
import type { NoticeStore } from '../database/NoticeStore';
import type { ReservationStore } from '../database/ReservationStore';
import type { TimelineStore } from '../database/TimelineStore';
import type { Fleet } from '../fleet/types';
import type { Planner } from '../planning';

/** Durations worth measuring, in milliseconds. */
export interface LifecycleMetrics {
  becameReady(duration: number): void;
  wasDeleted(duration: number): void;
}

/** What the steps of a cluster's life work with. */
export interface Context {
  fleet: Fleet;
  planner: Planner;
  settings: Settings;
  database: Database;
  reservations: ReservationStore;
  holds: HoldStore;
  expiries: ExpiryStore;
  timeline: TimelineStore;
  notices: NoticeStore;
  metrics: LifecycleMetrics;
  logger: LoggerService;
  now(): Date;
}
