import { checkAddressFamilies } from './checks/checkAddressFamilies';
import { checkAgentSize } from './checks/checkAgentSize';
import { checkAgents } from './checks/checkAgents';
import { checkAzureImage } from './checks/checkAzureImage';
import { checkCapacity } from './checks/checkCapacity';
import { checkCertificates } from './checks/checkCertificates';
import { checkControlPlaneNodes } from './checks/checkControlPlaneNodes';
import { checkEtcd } from './checks/checkEtcd';
import { checkHubMirrors } from './checks/checkHubMirrors';
import { checkHubNetworks } from './checks/checkHubNetworks';
import { checkInstanceLimits } from './checks/checkInstanceLimits';
import { checkLimits } from './checks/checkLimits';
import { checkName } from './checks/checkName';
import { checkNetworkRoom } from './checks/checkNetworkRoom';
import { checkNoProxyEntries } from './checks/checkNoProxyEntries';
import { checkOperator } from './checks/checkOperator';
import { checkOverlap } from './checks/checkOverlap';
import { checkPlatformArch } from './checks/checkPlatformArch';
import { checkPoolLimits, checkPoolWorkers } from './checks/checkPools';
import { checkProxyBypass } from './checks/checkProxyBypass';
import { checkProxyScope } from './checks/checkProxyScope';
import { checkProxyUnknowns } from './checks/checkProxyUnknowns';
import { checkProxyUrls } from './checks/checkProxyUrls';
import { checkReferences } from './checks/checkReferences';
import { checkReservedAddresses } from './checks/checkReservedAddresses';
import { checkReservedName } from './checks/checkReservedName';
import { checkRouteApi } from './checks/checkRouteApi';
import { checkServiceNetworkSize } from './checks/checkServiceNetworkSize';
import { checkServices } from './checks/checkServices';
import { checkSleepSchedule } from './checks/checkSleepSchedule';
import { checkStorageClass } from './checks/checkStorageClass';
import { checkSupportedVersions } from './checks/checkSupportedVersions';
import { checkVirtualMachines } from './checks/checkVirtualMachines';
import { checkWildcardRoutes } from './checks/checkWildcardRoutes';
import { checkWorkerSize } from './checks/checkWorkerSize';
import { checkWorkers } from './checks/checkWorkers';
import type { PreflightCheck } from './PreflightCheck';

export const builtInChecks: PreflightCheck[] = [
  checkName,
  checkReservedName,
  checkLimits,
  checkInstanceLimits,
  checkWorkers,
  checkWorkerSize,
  checkPlatformArch,
  checkPoolLimits,
  checkPoolWorkers,
  checkSleepSchedule,
  checkProxyUrls,
  checkProxyScope,
  checkNoProxyEntries,
  checkProxyBypass,
  checkProxyUnknowns,
  checkCertificates,
  checkOverlap,
  checkHubNetworks,
  checkReservedAddresses,
  checkAddressFamilies,
  checkNetworkRoom,
  checkServiceNetworkSize,
  checkOperator,
  checkSupportedVersions,
  checkHubMirrors,
  checkControlPlaneNodes,
  checkVirtualMachines,
  checkCapacity,
  checkStorageClass,
  checkRouteApi,
  checkWildcardRoutes,
  checkAgents,
  checkAgentSize,
  checkAzureImage,
  checkEtcd,
  checkServices,
  checkReferences,
];
