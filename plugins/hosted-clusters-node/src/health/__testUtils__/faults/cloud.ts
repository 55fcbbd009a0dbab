import { pods } from '../pods';
import { on, PLANE } from '../Story';
import { fresh, balancer } from './situations';

const { crashing } = pods;

export const cloud = {
  'cloud-quota': [
    [
      'no Azure zone has that size to spare',
      'OverconstrainedZonalAllocationRequest',
      () =>
        on('Azure').addMachine('Failed: OverconstrainedZonalAllocationRequest'),
    ],
    [
      'a capacity reservation is used up',
      'ReservationCapacityExceeded',
      () =>
        on('AWS').addMachine(
          'InstanceProvisionFailed: ReservationCapacityExceeded',
        ),
    ],
    [
      'Azure has no cores left',
      'Cores quota',
      () =>
        on('Azure').addMachine(
          'Failed: OperationNotAllowed: Operation could not be completed as it results in exceeding approved standardDSv5Family Cores quota.',
        ),
    ],
    [
      'a zone has no such instances',
      'InsufficientInstanceCapacity',
      () =>
        on('AWS')
          .installing()
          .addMachine(
            'InstanceProvisionFailed: InsufficientInstanceCapacity: We currently do not have sufficient m5.large capacity',
          ),
    ],
    [
      'OpenStack has no RAM left',
      'Quota exceeded',
      () =>
        on('OpenStack').addMachine(
          'InstanceCreateFailed: Quota exceeded for ram: Requested 16384, but already used 49152 of 51200 ram',
        ),
    ],
    [
      'the account has too many load balancers',
      'TooManyLoadBalancers',
      () =>
        balancer(
          fresh('AWS'),
          'SyncLoadBalancerFailed: TooManyLoadBalancers: Exceeded quota of account',
        ).says(
          'InfrastructureReady=False/WaitingOnInfrastructureReady: kube-apiserver load balancer is not provisioned',
        ),
    ],
    [
      'only an event on the machine says so',
      'VolumeLimitExceeded',
      () =>
        on('AWS')
          .addMachine('InstanceProvisionFailed')
          .event(
            'management',
            'AWSMachine',
            `${PLANE}/oak-pool-new`,
            'FailedCreate: Failed to create instance: VolumeLimitExceeded',
          ),
    ],
  ],
  'cloud-credentials': [
    [
      'the infrastructure cluster forbids making VMs',
      'virtualmachines',
      () =>
        on().addMachine(
          'VMCreateFailed: virtualmachines.kubevirt.io is forbidden: User "tenant" cannot create resource "virtualmachines" in API group "kubevirt.io"',
        ),
    ],
    [
      "Azure's secret has expired",
      'AADSTS7000222',
      () =>
        on('Azure').addMachine(
          'Failed: AADSTS7000222: The provided client secret keys are expired.',
        ),
    ],
    [
      'a role may not start instances',
      'UnauthorizedOperation',
      () =>
        on('AWS')
          .installing()
          .addMachine(
            'InstanceProvisionFailed: UnauthorizedOperation: You are not authorized to perform this operation.',
          ),
    ],
    [
      'the roles were deleted first',
      'WebIdentityErr',
      () =>
        on('AWS')
          .deleting()
          .says(
            'ValidAWSIdentityProvider=False/InvalidIdentityProvider: WebIdentityErr',
            'CloudResourcesDestroyed=False/RemainingCloudResources: Remaining resources: loadbalancers',
          ),
    ],
    [
      'the hub has no OIDC bucket',
      'bucket',
      () =>
        fresh('AWS').says(
          'ValidOIDCConfiguration=False/OIDCConfigurationInvalid: hypershift was not configured with a S3 bucket or credentials',
        ),
    ],
    [
      'the credentials Secret is missing',
      'oak-cloud',
      () =>
        fresh('Azure').says(
          'PlatformCredentialsFound=False/PlatformCredentialsNotFound: Secret "oak-cloud" not found',
          'ReconciliationSucceeded=False/ReconciliationError: failed to reconcile platform credentials: Secret "oak-cloud" not found',
        ),
    ],
    [
      "the registry's role is refused",
      'AccessDenied',
      () =>
        on('AWS').degraded(
          'image-registry',
          'Unable to apply resources: AccessDenied: Access Denied',
        ),
    ],
    [
      'the KMS key is out of reach',
      'InvalidIAMRole',
      () =>
        on('AWS')
          .apiDown()
          .says('ValidAWSKMSConfig=False/InvalidIAMRole: failed to assume role')
          .plane(
            'kube-apiserver',
            crashing('kms-provider: context deadline exceeded'),
          ),
    ],
  ],
};
