import { unread, type Check } from '../Check';

const title = 'Load balancers';
const fix =
  "A cluster's API is published through one, except on the Agent and None platforms. Install MetalLB with an IPAddressPool that has free addresses, or give a KubeVirt profile platformSettings.nodePortAddress.";

export const checkLoadBalancers: Check = ({ services, apiGroups }) => {
  if (typeof services === 'string') {
    return unread(title, 'Services');
  }
  const all = services.filter(({ spec }) => spec?.type === 'LoadBalancer');
  const waiting = all
    .filter(({ status }) => !status?.loadBalancer?.ingress?.length)
    .map(({ metadata }) => `${metadata.namespace}/${metadata.name}`);
  if (waiting.length > 0) {
    const message = `${waiting.length} of ${all.length} LoadBalancer Services have no address, such as ${waiting[0]}.`;
    return { title, result: 'warning', message, fix };
  }
  if (all.length > 0) {
    return {
      title,
      result: 'ok',
      message: `Every LoadBalancer Service (${all.length}) has an address.`,
    };
  }
  const installed = apiGroups.includes('metallb.io');
  return {
    title,
    result: installed ? 'info' : 'warning',
    message: `${installed ? 'MetalLB is installed, but there' : 'There'} is no LoadBalancer Service yet, so nothing shows that one would get an address.`,
    fix,
  };
};
