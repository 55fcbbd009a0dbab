/** The `admissionConfig` that operators of OpenShift 3 already have. */
export const EXAMPLE = {
  pluginOrderOverride: [
    'RunOnceDuration',
    'NamespaceLifecycle',
    'OriginPodNodeEnvironment',
    'ClusterResourceOverride',
    'LimitRanger',
    'ServiceAccount',
    'SecurityContextConstraint',
    'ResourceQuota',
  ],
  pluginConfig: {
    RunOnceDuration: {
      configuration: {
        apiVersion: 'v1',
        kind: 'RunOnceDurationConfig',
        activeDeadlineSecondsOverride: 3600,
      },
    },
    ClusterResourceOverride: {
      configuration: {
        apiVersion: 'v1',
        kind: 'ClusterResourceOverrideConfig',
        limitCPUToMemoryPercent: 200,
        cpuRequestToLimitPercent: 6,
        memoryRequestToLimitPercent: 60,
      },
    },
  },
};

export const ONE_GI = { limits: { memory: '1Gi' } };

/** What the example makes of `ONE_GI`. */
export const ONE_GI_OVERRIDDEN = {
  limits: { cpu: '2', memory: '1Gi' },
  requests: { cpu: '120m', memory: '614Mi' },
};

export function containers(prefix, ...resources) {
  return resources.map((each, index) => ({
    name: `${prefix}-${index}`,
    image: 'example.invalid/app',
    resources: each,
  }));
}

/** The pod as the server would store it. By default it runs once, and has one container with a limit of 1Gi. */
export function admit(client, spec = {}, metadata = {}) {
  const { namespace = 'default' } = metadata;
  return client.request(
    'POST',
    `/api/v1/namespaces/${namespace}/pods?dryRun=All`,
    {
      body: {
        apiVersion: 'v1',
        kind: 'Pod',
        metadata: { name: 'trial', ...metadata },
        spec: {
          restartPolicy: 'Never',
          containers: containers('main', ONE_GI),
          ...spec,
        },
      },
    },
  );
}

export function resourcesOf({ spec }) {
  return [...(spec.initContainers ?? []), ...spec.containers].map(
    ({ resources }) => resources,
  );
}

export function createNamespace(client, name) {
  return client.apply({
    apiVersion: 'v1',
    kind: 'Namespace',
    metadata: { name },
  });
}
