import { layersFrom } from '../signals/layers';
import type { Rule } from './Rule';

export const namespaceTaken: Rule = {
  cause: 'namespace-taken',
  asked: 'always',
  find({ record, namespace }) {
    const obstacle = record?.obstacle;
    return obstacle?.reason === 'namespace-taken'
      ? {
          signals: [],
          layer: 'hub',
          reach: layersFrom('hub'),
          evidence: [{ object: obstacle.object, detail: obstacle.message }],
          summary: `The cluster stays paused because its control-plane namespace, ${namespace}, is someone else's.`,
          remedy:
            'Move what is in that namespace elsewhere and delete it. HyperShift would adopt it, and delete it with the cluster.',
          command: `oc -n ${namespace} get all`,
          confidence: 'certain',
          fixableBy: 'administrator',
          permanent: true,
          since: obstacle.since,
        }
      : undefined;
  },
};
