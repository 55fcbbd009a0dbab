import type { ActionsRegistryService } from '@backstage/backend-plugin-api/alpha';
import { create, preflight } from '../service/operations/create';
import { diagnoseText } from '../service/operations/diagnoseText';
import { getHealth } from '../service/operations/getHealth';
import { listWarmPools } from '../service/operations/listWarmPools';
import { remove } from '../service/operations/remove';
import { listClusters, listProfiles } from '../service/operations/views';
import { registerChangeActions } from './registerChangeActions';
import {
  anyObject,
  idSchema,
  READ_ONLY,
  requestSchema,
  uidSchema,
} from './schemas';
import { registerPendingActions } from './registerPendingActions';
import { withoutPullSecret } from './withoutPullSecret';

type Deps = Parameters<typeof listProfiles>[0] &
  Parameters<typeof listClusters>[0] &
  Parameters<typeof getHealth>[0] &
  Parameters<typeof diagnoseText>[0] &
  Parameters<typeof create>[0] &
  Parameters<typeof registerChangeActions>[1] &
  Parameters<typeof remove>[0];

/** Offers the operations to assistants, over MCP, as the calling user. Credentials are not among them. */
export function registerActions(
  registry: ActionsRegistryService,
  services: Deps,
): void {
  registerPendingActions(registry, services);
  registry.register({
    name: 'list-profiles',
    title: 'List cluster profiles',
    description:
      'Lists the profiles that a hosted cluster can be created with, with their versions, defaults and limits.',
    attributes: READ_ONLY,
    schema: {
      input: z => z.strictObject({}),
      output: z => z.object({ items: z.array(anyObject) }),
    },
    action: async ({ credentials }) => ({
      output: {
        items: (await listProfiles(services, { credentials })).items.map(
          item => ({ ...item }),
        ),
      },
    }),
  });

  registry.register({
    name: 'list-warm-pools',
    title: 'List the pools of warm clusters',
    description:
      'For administrators: what each pool has ready and installing, what holds it up, and how many requests it has served.',
    attributes: READ_ONLY,
    schema: { input: z => z.strictObject({}), output: () => anyObject },
    action: async ({ credentials }) => ({
      output: await listWarmPools(services, { credentials }),
    }),
  });

  registry.register({
    name: 'list-clusters',
    title: 'List clusters',
    description:
      'Lists hosted clusters, hubs and attached clusters, each with its settings, pools and status and, if it is unhealthy, the root cause.',
    attributes: READ_ONLY,
    schema: {
      input: z =>
        z
          .strictObject({
            owner: z.string(),
            mine: z
              .boolean()
              .describe("Only the clusters of the caller's groups"),
            status: z.enum([
              'healthy',
              'progressing',
              'degraded',
              'unavailable',
              'unknown',
            ]),
            hub: z.string(),
            q: z.string().describe('Text to search for'),
            outOfDate: z.boolean().describe('Whether a sync would change it'),
            labels: z
              .string()
              .describe('Labels that it must have, such as team=web,tier'),
            limit: z.number(),
            cursor: z
              .string()
              .describe('pageInfo.nextCursor of the page before'),
          })
          .partial(),
      output: () => anyObject,
    },
    action: async ({ credentials, input }) => ({
      output: { ...(await listClusters(services, { credentials }, input)) },
    }),
  });

  registry.register({
    name: 'get-cluster-health',
    title: "Get a cluster's health",
    description:
      "Gives a cluster's status, its operators, and its findings: the root cause first, with evidence, remedy and who can fix it.",
    attributes: READ_ONLY,
    schema: {
      input: z => z.strictObject({ id: idSchema }),
      output: () => anyObject,
    },
    action: async ({ credentials, input }) => ({
      output: {
        ...(await getHealth(services, { credentials }, input.id)),
      },
    }),
  });

  registry.register({
    name: 'diagnose-text',
    title: 'Diagnose pasted output',
    description:
      'Says why any OpenShift or Kubernetes cluster is unhealthy, from what oc or kubectl printed: tables, descriptions, YAML, JSON and log lines, up to 1 MB. It contacts no cluster, and stores nothing.',
    attributes: READ_ONLY,
    schema: {
      input: z =>
        z
          .strictObject({
            management: z
              .string()
              .describe('Output from the management cluster'),
            guest: z.string().describe('Output from inside the cluster'),
          })
          .partial(),
      output: () => anyObject,
    },
    action: async ({ credentials, input }) => ({
      output: { ...(await diagnoseText(services, { credentials }, input)) },
    }),
  });

  registry.register({
    name: 'preflight-cluster',
    title: 'Check a request for a cluster',
    description:
      'Runs every check on a request for a hosted cluster, and creates nothing.',
    attributes: READ_ONLY,
    schema: { input: () => requestSchema, output: () => anyObject },
    action: async ({ credentials, input }) => ({
      output: {
        ...(await preflight(
          services,
          { credentials },
          withoutPullSecret(input),
        )),
      },
    }),
  });

  registry.register({
    name: 'create-cluster',
    title: 'Create a hosted cluster',
    description:
      'Creates an OpenShift hosted cluster. It answers at once; the cluster takes about 15 minutes to be running, unless its profile has a warm one ready. In the phase pending, it first waits for approval or for room.',
    attributes: { readOnly: false, destructive: false, idempotent: false },
    schema: { input: () => requestSchema, output: () => anyObject },
    action: async ({ credentials, input }) => ({
      output: {
        ...(await create(services, { credentials }, input, {
          screen: () => withoutPullSecret(input),
        })),
      },
    }),
  });

  registerChangeActions(registry, services);

  registry.register({
    name: 'delete-cluster',
    title: 'Delete a hosted cluster',
    description:
      'Begins the teardown of a hosted cluster. Everything in the cluster is lost.',
    attributes: { readOnly: false, destructive: true, idempotent: true },
    schema: {
      input: z => z.strictObject({ id: idSchema, uid: uidSchema }),
      output: z => z.object({ deleting: z.boolean() }),
    },
    action: async ({ credentials, input }) => ({
      output: await remove(services, { credentials }, input.id, input.uid),
    }),
  });
}
