import { NotAllowedError, NotFoundError } from '@backstage/errors';
import {
  clusterUpdatePermission,
  type Identity,
  type InfrastructureSet,
} from 'backstage-plugin-hosted-clusters-common';
import { policyDenial } from '../../access/denial';
import type { Call } from '../../access/Gate';
import { readLedger } from '../../quota/Ledger';
import type { Services } from '../Services';

function requireAdministrator({ administrator }: Identity): void {
  if (!administrator) {
    throw new NotAllowedError(
      'Infrastructure sets are for administrators to see and to clear.',
    );
  }
}

export async function listInfrastructure(
  services: Services,
  call: Call,
): Promise<{ items: InfrastructureSet[] }> {
  const { gate, planner } = services;
  await gate.read(call);
  requireAdministrator(await gate.identify(call));
  const ledger = await readLedger(services);
  const profiles = planner
    .summaries()
    .flatMap(({ name }) => planner.profile(name) ?? []);
  return { items: profiles.flatMap(profile => ledger.infrastructure(profile)) };
}

export function clearInfrastructureHold(
  services: Services,
  call: Call,
  profileName: string,
  name: string,
): Promise<void> {
  const meta = { profile: profileName, infrastructure: name };
  return services.gate.write(
    call,
    {
      eventId: 'infrastructure-clear',
      permission: clusterUpdatePermission,
      meta,
    },
    async ({ identity, grant, permission }) => {
      requireAdministrator(identity);
      const profile = services.planner.profile(profileName);
      if (!profile?.infrastructure.some(set => set.name === name)) {
        throw new NotFoundError('That profile has no such infrastructure set.');
      }
      if (
        !profile.hubs.some(hub => grant.covers({ profile: profile.name, hub }))
      ) {
        throw new NotAllowedError(policyDenial(permission));
      }
      await services.holds.clear(profile.name, name);
    },
  );
}
