import { isPluginName } from './AdmissionPlugin';

/** The plugins that are always on in a hosted cluster's API server, in the order that it fixes. */
export const ALWAYS_ON = [
  'NamespaceLifecycle',
  'LimitRanger',
  'ServiceAccount',
  'NodeRestriction',
  'TaintNodesByCondition',
  'PodSecurity',
  'PodNodeSelector',
  'Priority',
  'DefaultTolerationSeconds',
  'PodTolerationRestriction',
  'DefaultStorageClass',
  'StorageObjectInUseProtection',
  'OwnerReferencesPermissionEnforcement',
  'PersistentVolumeClaimResize',
  'RuntimeClass',
  'CertificateApproval',
  'CertificateSigning',
  'ClusterTrustBundleAttest',
  'CertificateSubjectRestriction',
  'DefaultIngressClass',
  'MutatingAdmissionPolicy',
  'ManagementCPUsOverride',
  'RestrictSubjectBindings',
  'OriginPodNodeEnvironment',
  'ExternalIPRanger',
  'RestrictedEndpointsAdmission',
  'ImagePolicy',
  'SecurityContextConstraint',
  'SCCExecRestrictions',
  'IngressAdmission',
  'RouteHostAssignment',
  'CSIInlineVolumeSecurity',
  'ManagedNode',
  'MixedCPUs',
  'ValidateAPIServer',
  'ValidateAuthentication',
  'ValidateFeatureGate',
  'ValidateConsole',
  'ValidateImage',
  'ValidateOAuth',
  'ValidateProject',
  'DenyDeleteClusterConfiguration',
  'ValidateScheduler',
  'ValidateClusterResourceQuota',
  'ValidateSecurityContextConstraints',
  'ValidateRoleBindingRestriction',
  'DefaultSecurityContextConstraints',
  'MutatingAdmissionWebhook',
  'ValidatingAdmissionPolicy',
  'ValidatingAdmissionWebhook',
  'ResourceQuota',
  'ClusterResourceQuota',
];

/** Plugins of Kubernetes and of OpenShift 3 that do not act on a hosted cluster's API server. */
const OFF = [
  'AlwaysAdmit',
  'AlwaysDeny',
  'AlwaysPullImages',
  'BuildByStrategy',
  'BuildConfigSecretInjector',
  'BuildDefaults',
  'BuildOverrides',
  'DenyEscalatingExec',
  'DenyExecOnPrivileged',
  'DenyServiceExternalIPs',
  'EventRateLimit',
  'ExtendedResourceToleration',
  'GenericAdmissionWebhook',
  'ImageLimitRange',
  'ImagePolicyWebhook',
  'InitialResources',
  'Initializers',
  'JenkinsBootstrapper',
  'LimitPodHardAntiAffinityTopology',
  'NamespaceAutoProvision',
  'NamespaceExists',
  'OriginNamespaceLifecycle',
  'OriginResourceQuota',
  'PersistentVolumeLabel',
  'PodNodeConstraints',
  'PodPreset',
  'PodSecurityPolicy',
  'ProjectRequestLimit',
  'SecurityContextDeny',
];

/** OpenShift puts its API group before some names, as in `security.openshift.io/SecurityContextConstraint`. */
export function shortName(name: string): string {
  return name.replace(/^([a-z]+\.)?openshift\.io\//, '');
}

export function classifyPlugin(
  name: string,
): 'ours' | 'always-on' | 'off' | 'unknown' {
  if (isPluginName(name)) {
    return 'ours';
  }
  if (ALWAYS_ON.includes(name)) {
    return 'always-on';
  }
  return OFF.includes(name) ? 'off' : 'unknown';
}
