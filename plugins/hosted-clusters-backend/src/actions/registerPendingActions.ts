import type { ActionsRegistryService } from '@backstage/backend-plugin-api/alpha';
import { listPending } from '../service/operations/listPending';
import { withdraw } from '../service/operations/withdraw';
import { anyObject, idSchema } from './schemas';

type Deps = Parameters<typeof listPending>[0] & Parameters<typeof withdraw>[0];

/** An assistant can show what waits, and withdraw it. It cannot approve: it reads the requester's words, which could talk it into that. */
export function registerPendingActions(
  registry: ActionsRegistryService,
  services: Deps,
): void {
  registry.register({
    name: 'list-pending',
    title: 'List what waits',
    description:
      "Lists the requests and offers that wait for the caller's decision, and those of the caller's groups that wait for a decision or for room. A person decides, on the fleet page or with the CLI.",
    attributes: { readOnly: true, destructive: false, idempotent: true },
    schema: { input: z => z.strictObject({}), output: () => anyObject },
    action: async ({ credentials }) => ({
      output: { ...(await listPending(services, { credentials })) },
    }),
  });

  registry.register({
    name: 'withdraw-request',
    title: 'Withdraw a request',
    description:
      'Withdraws what a cluster has pending: the request for it, a change that awaits approval, or an offer. It never deletes a cluster that runs.',
    attributes: { readOnly: false, destructive: true, idempotent: true },
    schema: {
      input: z => z.strictObject({ id: idSchema }),
      output: () => anyObject,
    },
    async action({ credentials, input }) {
      await withdraw(services, { credentials }, input.id);
      return { output: { withdrawn: true } };
    },
  });
}
