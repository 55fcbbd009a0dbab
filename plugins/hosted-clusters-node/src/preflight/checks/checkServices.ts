import { REQUIRED_SERVICES } from '../../manifests/services';
import { error } from '../findings';
import type { Check } from '../PreflightCheck';

/** The CRD only counts the entries. Without Ignition, the operator stops and reports nothing. */
export const checkServices: Check<'hostedCluster' | 'profile'> = ({
  hostedCluster: { spec },
  profile,
}) => {
  const services = spec?.services ?? [];
  const hostnames = services.flatMap(
    ({ servicePublishingStrategy: how }) =>
      how?.route?.hostname ?? how?.loadBalancer?.hostname ?? [],
  );
  const faults = [
    ...REQUIRED_SERVICES.flatMap(name => {
      const how = services.find(
        ({ service }) => service === name,
      )?.servicePublishingStrategy;
      if (!how) {
        return `does not publish the service ${name}`;
      }
      return spec?.platform?.type === 'AWS' &&
        name !== 'APIServer' &&
        how.type !== 'Route'
        ? `does not publish ${name} as a Route, which AWS needs`
        : [];
    }),
    ...hostnames
      .filter((hostname, index) => hostnames.indexOf(hostname) < index)
      .map(hostname => `publishes two services at ${hostname}`),
  ];
  return faults.map(fault =>
    error(
      'profile',
      `Profile ${profile.name} ${fault}, so the control plane would never start. An administrator can correct spec.services in its patch.`,
    ),
  );
};
