import { InputError } from '@backstage/errors';
import { createTemplateAction } from '@backstage/plugin-scaffolder-node';
import type { AppliedObject } from 'backstage-plugin-hosted-clusters-common';
import { durationSchema } from 'backstage-plugin-hosted-clusters-common/internal';
import type { Connect } from '../backend/connectAsInitiator';
import { pinExistingCluster } from '../backend/pinCluster';
import { readManifests } from '../deploy/readManifests';
import { waitForDeployments } from '../deploy/waitForDeployments';
import {
  clusterInputs,
  optionalText,
  typed,
  type Field,
} from '../request/schemas';
import { summarize, summaryOutput } from './clusterOutputs';
import { example } from './example';
import type { ScaffolderAction } from './ScaffolderAction';

const id = 'hosted-clusters:cluster:deploy';

const flag = (description: string) =>
  (z => z.boolean().describe(description).optional()) satisfies Field;

const nameOf = ({ kind, namespace, name }: AppliedObject): string =>
  `${kind} ${namespace ? `${namespace}/` : ''}${name}`;

const count = ({ length }: unknown[]): string =>
  `${length} ${length === 1 ? 'object' : 'objects'}`;

export function createDeployAction(
  connect: Connect,
  intervalMs: number = 3000,
): ScaffolderAction {
  return createTemplateAction({
    id,
    description:
      "Applies manifests inside a hosted cluster, by server-side apply and with the user's own role there. It can wait for their Deployments.",
    examples: [
      example('Apply the folder k8s of the workspace, and wait', {
        id: 'deploy',
        action: id,
        input: { cluster: 'demo', path: 'k8s', wait: true },
      }),
    ],
    supportsDryRun: true,
    schema: {
      input: {
        ...clusterInputs,
        path: optionalText(
          'A file of the workspace, or a folder whose .yaml, .yml and .json files are read at any depth',
        ),
        manifests: typed('Further objects, as a list or as YAML text'),
        namespace: optionalText(
          'For the objects that name none. Defaults to the one that a kubeconfig starts in',
        ),
        checkOnly: flag(
          'Read the manifests and apply nothing. The cluster need not exist yet',
        ),
        force: flag('Take over the fields that another manager has set'),
        wait: flag('Wait until each Deployment has been rolled out'),
        timeout: typed('How long to wait, such as 5m. Defaults to 10m'),
      },
      output: {
        ...summaryOutput,
        objects: z =>
          z
            .array(z.string())
            .describe('What was applied, such as "Deployment default/web"'),
      },
    },
    async handler(ctx) {
      const { input, logger, signal } = ctx;
      const timeout = durationSchema.safeParse(input.timeout || '10m');
      if (!timeout.success) {
        throw new InputError(`timeout: ${timeout.error.issues[0].message}`);
      }
      const manifests = await readManifests(ctx.workspacePath, input);
      if (ctx.isDryRun || input.checkOnly) {
        ctx.output('objects', []);
        const summary = `This is ${ctx.isDryRun ? 'a dry run' : 'only a check'}. It would apply ${count(manifests)} to ${input.cluster}.`;
        summarize(ctx, 'info', summary);
        return;
      }

      const api = await connect(ctx);
      const cluster = await pinExistingCluster(api, ctx);
      const { items } = await api.applyManifests(
        cluster.id,
        { manifests, namespace: input.namespace, force: input.force },
        { uid: cluster.uid },
      );
      items.forEach(item => logger.info(`Applied ${nameOf(item)}`));
      if (input.wait) {
        await waitForDeployments(api, cluster.id, items, {
          timeoutMs: timeout.data,
          intervalMs,
          logger,
          signal,
        });
      }
      ctx.output('objects', items.map(nameOf));
      summarize(ctx, 'info', `Applied ${count(items)} to ${cluster.id}.`);
    },
  });
}
