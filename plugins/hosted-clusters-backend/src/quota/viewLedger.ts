import type { Quota } from 'backstage-plugin-hosted-clusters-common';
import type { Context } from '../lifecycle/Context';
import type { Books, Share } from './Claim';
import type { Holders } from './Holders';
import { Ledger } from './Ledger';

type Viewer = Context & { holders: Holders };

/** A view goes by the hubs alone while the database is down. */
function booksOrNone({ reservations }: Context, share: Share): Promise<Books> {
  return reservations
    .books(share)
    .catch(() => ({ claims: [], holds: [], countedHubs: [] }));
}

export async function viewQuota(
  context: Viewer,
  owner: string,
): Promise<Quota> {
  const books = await booksOrNone(context, { owner });
  const ledger = new Ledger(context, books, context.holders.ownedBy(owner));
  ledger.requireWhole();
  return ledger.quota(owner);
}

export async function viewLeases(
  context: Viewer,
): Promise<Pick<Ledger, 'infrastructure'>> {
  const books = await booksOrNone(context, { leases: true });
  return new Ledger(context, books, context.holders.leasing());
}
