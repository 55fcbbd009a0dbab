import type { Subject } from '../../timeline/types';
import type { Context } from '../Context';

/** The cluster that had this id and UID, for as long as its timeline is kept. */
export async function findFormer(
  { database }: Context,
  id: string,
  uid: string,
): Promise<Subject | undefined> {
  const subjects: string[] = await database.read(knex =>
    knex('histories').where({ cluster_id: id }).pluck('subject'),
  );
  return subjects
    .map((json): Subject => JSON.parse(json))
    .find(subject => subject.uid === uid);
}
