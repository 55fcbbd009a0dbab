import type { Manifest } from '../objects';
import type { Operator } from './bootstrapSchema';
import { managed } from './ownership';

/** What has OLM install an operator. Its namespace must exist. */
export function operatorObjects(
  operator: Operator & { config?: object },
): Manifest[] {
  const { namespace, channel, source, sourceNamespace, config } = operator;
  const group: Manifest = {
    apiVersion: 'operators.coreos.com/v1',
    kind: 'OperatorGroup',
    metadata: { name: 'hosted-clusters', namespace },
    spec:
      operator.watch === 'OwnNamespace'
        ? { targetNamespaces: [namespace] }
        : {},
  };
  const subscription: Manifest = {
    apiVersion: 'operators.coreos.com/v1alpha1',
    kind: 'Subscription',
    metadata: { name: operator.package, namespace },
    spec: {
      name: operator.package,
      source,
      sourceNamespace,
      installPlanApproval: 'Automatic',
      ...(channel && { channel }),
      ...(config && { config }),
    },
  };
  // OpenShift brings that namespace's group itself, and OLM installs nothing where there are two.
  const hasGroup = namespace === 'openshift-operators';
  return (hasGroup ? [subscription] : [group, subscription]).map(managed);
}
