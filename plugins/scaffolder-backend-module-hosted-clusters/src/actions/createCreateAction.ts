import { createHash } from 'node:crypto';
import { createTemplateAction } from '@backstage/plugin-scaffolder-node';
import type { Connect } from '../backend/connectAsInitiator';
import { reportPreflight, rethrowWithFindings } from '../backend/findings';
import { addSecrets } from '../request/addSecrets';
import { optionalText, requestInputs, typed } from '../request/schemas';
import { clusterOutputs, setOutputs, toOutputs } from './clusterOutputs';
import { example } from './example';
import type { ScaffolderAction } from './ScaffolderAction';

const id = 'hosted-clusters:cluster:create';

export function createCreateAction(connect: Connect): ScaffolderAction {
  return createTemplateAction({
    id,
    description:
      'Checks a request and creates a hosted cluster. It does not wait for the install.',
    examples: [
      example("A cluster with the profile's defaults", {
        id: 'create',
        action: id,
        input: { name: 'demo', owner: 'team-a', profile: 'dev' },
      }),
      example(
        'Three Arm workers for two days, behind a proxy whose password is a task secret',
        {
          id: 'create',
          action: id,
          input: {
            name: '${{ parameters.name }}',
            owner: '${{ parameters.owner }}',
            profile: 'metal',
            arch: 'arm64',
            workers: 3,
            lifetime: '2d',
            proxy: { httpsProxy: 'http://proxy.example.com:3128' },
            proxyUsername: 'builder',
            proxyPassword: '${{ secrets.password }}',
          },
        },
      ),
    ],
    supportsDryRun: true,
    schema: {
      input: {
        ...requestInputs,
        notifications: typed(
          'False mutes the notifications about this cluster',
        ),
        pullSecret: typed(
          'Credentials for private images. Defaults to the task secret pullSecret',
        ),
        proxyUsername: optionalText(
          'Defaults to the task secret proxyUsername',
        ),
        proxyPassword: optionalText(
          'Defaults to the task secret proxyPassword',
        ),
      },
      output: clusterOutputs,
    },
    async handler(ctx) {
      const api = connect(ctx);
      const { pullSecret, proxyUsername, proxyPassword, ...fields } = ctx.input;
      const request = addSecrets(fields, {
        pullSecret: pullSecret || ctx.secrets?.pullSecret,
        proxyUsername: proxyUsername || ctx.secrets?.proxyUsername,
        proxyPassword: proxyPassword || ctx.secrets?.proxyPassword,
      });
      const name = fields.name.trim().toLowerCase();

      const outputs = await ctx.checkpoint({
        key: `create.${name}`,
        async fn() {
          ctx.logger.info('Checking the request');
          await reportPreflight(ctx, api.preflight(request));
          if (ctx.isDryRun) {
            ctx.logger.info(
              `The request passes. This is a dry run, so ${name} is not created`,
            );
            return toOutputs({ id: name });
          }

          ctx.logger.info('Creating the cluster');
          const idempotencyKey = createHash('sha256')
            .update(JSON.stringify([ctx.task.id, ctx.step?.id, name]))
            .digest('hex');
          const cluster = await api
            .createCluster(request, { idempotencyKey })
            .catch(rethrowWithFindings);
          ctx.logger.info(
            `Created ${cluster.id} on the hub ${cluster.hub}. The install goes on without this task`,
          );
          return toOutputs(cluster);
        },
      });
      setOutputs(ctx, outputs);
    },
  });
}
