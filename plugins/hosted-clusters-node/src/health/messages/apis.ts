import type { KnownFault } from './KnownFault';

export const apis = {
  apiMissing: {
    cause: 'api-unavailable',
    hasRule: true,
    summary: 'A controller waits on an API that is not served.',
    remedy:
      'Install the CustomResourceDefinition of the quoted kind, or repair what serves it. A deletion that waits for it then ends by itself.',
    command: 'oc api-resources',
    messages: {
      'kubernetes/kubernetes': [
        /no matches for kind|no kind .{1,100} is registered|ensure CRDs are installed|conversion webhook for/i,
        /the server could not find the requested resource \(|CustomResourceDefinitions?\S{0,30} \S{1,260} not found/i,
        /resource mapping not found for name/,
      ],
      'kubernetes-sigs/controller-runtime': [
        /if kind is a CRD, it should be installed before calling Start/,
      ],
    },
    inStatus:
      /the server could not find the requested resource|doesn't have a resource type|does not recognize this resource|CustomResourceDefinition.{0,150} not found|CRD.{0,80}not (found|installed)/i,
  },
  typeUnknown: {
    cause: 'api-unavailable',
    hasRule: true,
    summary: 'The server does not know the resource type that a command named.',
    remedy:
      'Check its spelling, and that you are signed in to the right cluster: HostedClusters and NodePools are on the hub. If both are right, install the CustomResourceDefinition of that type.',
    command: 'oc api-resources',
    messages: { 'kubernetes/kubernetes': [/doesn't have a resource type/i] },
  },
  apiServiceDown: {
    cause: 'api-unavailable',
    hasRule: true,
    summary:
      'An aggregated API does not answer, which fails its users and keeps namespaces from being deleted.',
    remedy:
      'Bring back the service behind that APIService. If its software has been removed, delete the APIService.',
    command: 'oc get apiservices',
    messages: {
      'kubernetes/kubernetes': [
        /unable to retrieve the complete list of server APIs|stale GroupVersion discovery|DiscoveryFailed|NamespaceDeletionDiscoveryFailure[\s=]{1,80}True/,
        /FailedDiscoveryCheck|failing or missing response from|False \((MissingEndpoints|ServiceNotFound)\)/,
        /couldn't get resource list for \S{1,260} the server is currently unable/,
      ],
      'kubernetes-sigs/controller-runtime': [
        /failed to get API group resources/,
      ],
      'kubernetes-monitoring/kubernetes-mixin': [/KubeAggregatedAPIDown/],
      'openshift/cluster-kube-controller-manager-operator': [
        /GarbageCollectorSyncFailed/,
      ],
    },
  },
  virtualizationDown: {
    cause: 'api-unavailable',
    summary:
      "OpenShift Virtualization's API on the hub does not answer, so the HyperShift operator has stopped working on the cluster.",
    remedy:
      "Bring back the hub's virt-api pods, or install OpenShift Virtualization. Nothing is wrong with the cluster's spec, and it recovers by itself.",
    command: 'oc describe apiservice/v1.subresources.kubevirt.io',
    runsOn: 'hub',
    messages: {
      'openshift/hypershift': [
        /unable to validate OpenShift Virtualization version due to connection error/,
      ],
    },
  },
  apiUnanswered: {
    cause: 'api-unavailable',
    follows: true,
    summary: 'An aggregated API does not answer.',
    remedy:
      'Find the APIService that is not available. Its reason tells whether its pods are missing, or cannot be reached from the API server.',
    command: 'oc get apiservices',
    messages: {
      'kubernetes/kubernetes': [
        /currently unable to handle the request \(\w{1,10} \w{1,60}\.\w/,
      ],
      'openshift/library-go': [
        /APIServicesAvailable: .{0,300}(not ready|not available|have no addresses)/,
      ],
      'operator-framework/operator-lifecycle-manager': [
        /(API|api)Services not installed|APIServiceInstallFailed/,
      ],
    },
  },
} satisfies Record<string, KnownFault>;
