import { InputError, NotAllowedError } from '@backstage/errors';
import { createTemplateAction } from '@backstage/plugin-scaffolder-node';
import type { Connect } from '../backend/connectAsInitiator';
import { pinCluster } from '../backend/pinCluster';
import { clusterInputs, optionalText } from '../request/schemas';
import { clusterOutputs, setOutputs, toOutputs } from './clusterOutputs';
import { example } from './example';
import type { ScaffolderAction } from './ScaffolderAction';

const id = 'hosted-clusters:cluster:delete';

export function createDeleteAction(connect: Connect): ScaffolderAction {
  const { cluster, entityRef, url, uid } = clusterOutputs;
  return createTemplateAction({
    id,
    description:
      'Begins the teardown of a hosted cluster. It does not wait for the end.',
    examples: [
      example('Delete the cluster that the user chose and confirmed', {
        id: 'delete',
        action: id,
        input: {
          cluster: '${{ parameters.cluster }}',
          confirm: '${{ parameters.confirm }}',
        },
      }),
    ],
    supportsDryRun: true,
    schema: {
      input: {
        ...clusterInputs,
        confirm: optionalText(
          "The cluster's id, typed again. If it differs, nothing is deleted",
        ),
      },
      output: { cluster, entityRef, url, uid },
    },
    async handler(ctx) {
      const api = connect(ctx);
      const { confirm } = ctx.input;
      if (
        confirm !== undefined &&
        confirm.trim() !== ctx.input.cluster.trim()
      ) {
        throw new InputError(
          `confirm: type the cluster's id, "${ctx.input.cluster.trim()}", to delete it. Nothing was deleted.`,
        );
      }
      const pinned = await pinCluster(api, ctx);
      setOutputs(ctx, toOutputs(pinned));

      if (pinned.gone) {
        ctx.logger.info(`${pinned.id} is already gone`);
      } else if (ctx.isDryRun) {
        const { allowed, reason } = (await api.getActions(pinned.id)).delete;
        if (!allowed) {
          throw new NotAllowedError(reason);
        }
        ctx.logger.info(
          `${pinned.id} may be deleted. This is a dry run, so it stays`,
        );
      } else {
        ctx.logger.info(`Deleting ${pinned.id}`);
        await api.deleteCluster(pinned.id, { uid: pinned.uid });
        ctx.logger.info(
          'The teardown has begun, and goes on without this task',
        );
      }
    },
  });
}
