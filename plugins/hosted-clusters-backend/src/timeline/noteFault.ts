import { createHash } from 'node:crypto';
import type { Knex } from 'knex';
import { queueNotice, type AddressedNotice } from './NoticeStore';
import type { Fault, Observation } from './types';

/** How long a notification waits for the other clusters that one fault has struck. */
const GATHER_MS = 10_000;

/** The notification that stands for one of these rows. A cluster counts only while it has the finding, and that is not hidden. */
async function standingNotice(
  rows: Knex.QueryBuilder,
  cause: string,
): Promise<string | undefined> {
  const observed = rows
    .clone()
    .join('histories', 'histories.key', 'history_key')
    .where('observation', 'like', `%"cause":"${cause}"%`);
  const hiding: { key: string; observation: string }[] = await observed
    .clone()
    .where('observation', 'like', '%"hidden":true%')
    .select('key', 'observation');
  const hidden = hiding
    .filter(({ observation }) =>
      (JSON.parse(observation) as Observation).findings.some(
        finding => finding.cause === cause && finding.hidden,
      ),
    )
    .map(({ key }) => key);
  const row = await observed
    .whereNotIn('history_key', hidden)
    .first('notice_key');
  return row?.notice_key;
}

/**
 * Queues the notification of a fault's beginning for the first cluster that has it, and that of its end for the last.
 * One hub's timeline is written by one replica at a time, and no fault spans hubs.
 */
export async function noteFault(
  tx: Knex,
  historyKey: string,
  { cause, audience, begins }: Fault,
  notice: AddressedNotice | undefined,
  now: Date,
): Promise<void> {
  const faults = (): Knex.QueryBuilder => tx('open_faults');
  const own = { history_key: historyKey, cause, audience };
  const former = await faults().where(own).first('notice_key');
  await faults().where(own).delete();
  if (!notice) {
    return;
  }
  if (!begins) {
    if (!former || !(await standingNotice(faults().where(former), cause))) {
      await queueNotice(tx, notice, now);
    }
    return;
  }

  const signature = createHash('sha256')
    .update(JSON.stringify([notice.to ?? notice.owner, begins.likeness]))
    .digest('hex');
  const alike = faults().where({ signature });
  if (!begins.isShared) {
    alike.whereIn(
      'notice_key',
      tx('notices').where({ attempts: 0 }).select('key'),
    );
  }
  const joined = await standingNotice(alike, cause);
  await faults().insert({
    ...own,
    cluster_id: notice.cluster,
    signature,
    notice_key:
      joined ??
      (await queueNotice(tx, notice, new Date(now.getTime() + GATHER_MS))),
  });
}
