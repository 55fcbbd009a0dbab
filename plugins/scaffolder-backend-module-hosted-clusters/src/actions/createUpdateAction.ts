import { NotFoundError } from '@backstage/errors';
import { createTemplateAction } from '@backstage/plugin-scaffolder-node';
import type { Connect } from '../backend/connectAsInitiator';
import { reportPreflight, rethrowWithFindings } from '../backend/findings';
import { pinCluster } from '../backend/pinCluster';
import { clusterInputs, typed } from '../request/schemas';
import { clusterOutputs, setOutputs, toOutputs } from './clusterOutputs';
import { example } from './example';
import type { ScaffolderAction } from './ScaffolderAction';

const id = 'hosted-clusters:cluster:update';

export function createUpdateAction(connect: Connect): ScaffolderAction {
  return createTemplateAction({
    id,
    description:
      'Scales, upgrades, extends, puts to sleep, protects or transfers a hosted cluster.',
    examples: [
      example('Autoscale, and keep the cluster for two more days', {
        id: 'update',
        action: id,
        input: { cluster: 'demo', workers: { min: 2, max: 5 }, lifetime: '2d' },
      }),
      example('Sleep outside office hours', {
        id: 'update',
        action: id,
        input: {
          cluster: 'demo',
          sleepSchedule: {
            sleep: '0 19 * * 1-5',
            wake: '0 7 * * 1-5',
            timeZone: 'Europe/Berlin',
          },
        },
      }),
    ],
    supportsDryRun: true,
    schema: {
      input: {
        ...clusterInputs,
        workers: typed('A number, or an object with min and max to autoscale'),
        version: typed('The version to upgrade to, as text'),
        lifetime: typed(
          'How long from now until the cluster is deleted, such as 2d',
        ),
        sleeping: typed('True takes the workers away; false brings them back'),
        sleepSchedule: typed(
          'An object with the cron expressions sleep and wake, and a timeZone; null removes it',
        ),
        protected: typed('True keeps the cluster from deletion and expiry'),
        owner: typed('The group to transfer the cluster to'),
      },
      output: clusterOutputs,
    },
    async handler(ctx) {
      const api = connect(ctx);
      const { cluster: _cluster, uid: _uid, ...change } = ctx.input;
      // A form sends an empty object for a group of fields that nobody touched.
      if (
        change.sleepSchedule &&
        typeof change.sleepSchedule === 'object' &&
        Object.values(change.sleepSchedule).every(value => value === '')
      ) {
        delete change.sleepSchedule;
      }
      const pinned = await pinCluster(api, ctx);
      if (pinned.gone) {
        throw new NotFoundError(`The cluster ${pinned.id} has been deleted.`);
      }

      const outputs = await ctx.checkpoint({
        key: `update.${pinned.id}`,
        async fn() {
          ctx.logger.info('Checking the change');
          await reportPreflight(ctx, api.preflightChange(pinned.id, change));
          if (ctx.isDryRun) {
            ctx.logger.info(
              `The change passes. This is a dry run, so ${pinned.id} stays as it is`,
            );
            return toOutputs(await api.getCluster(pinned.id));
          }

          ctx.logger.info(`Changing ${pinned.id}`);
          const cluster = await api
            .updateCluster(pinned.id, change, { uid: pinned.uid })
            .catch(rethrowWithFindings);
          ctx.logger.info(
            `Changed ${cluster.id}, which is now ${cluster.phase}`,
          );
          return toOutputs(cluster);
        },
      });
      setOutputs(ctx, outputs);
    },
  });
}
