import type { AdmissionInForce } from 'backstage-plugin-hosted-clusters-common';
import type {
  AdmissionPlugin,
  EnforcedPlugin,
  Mechanism,
  PluginName,
} from './AdmissionPlugin';
import { releaseOffers } from './releaseOffers';

/** What a guest's discovery lists. */
export interface GuestApis {
  /** The newest apiVersion in which MutatingAdmissionPolicy is served. */
  mutatingPolicy?: string;
  validatingPolicy: boolean;
  olm: boolean;
}

const PREFERENCE: Record<PluginName, Mechanism[]> = {
  RunOnceDuration: ['MutatingAdmissionPolicy', 'ValidatingAdmissionPolicy'],
  ClusterResourceOverride: [
    'MutatingAdmissionPolicy',
    'ClusterResourceOverrideOperator',
  ],
};

/**
 * The best mechanism on offer for each plugin. One chosen earlier is kept for as long as it is on offer,
 * so that an upgrade does not leave two at work.
 */
export function chooseMechanisms(input: {
  plugins: AdmissionPlugin[];
  apis: GuestApis;
  version?: string;
  earlier?: AdmissionInForce[];
}): { enforced: EnforcedPlugin[]; impossible: AdmissionPlugin[] } {
  const { plugins, apis, version, earlier } = input;
  const onOffer: Record<Mechanism, boolean> = {
    MutatingAdmissionPolicy: apis.mutatingPolicy !== undefined,
    ClusterResourceOverrideOperator:
      apis.olm && releaseOffers(version).fallbacks,
    ValidatingAdmissionPolicy: apis.validatingPolicy,
  };
  const enforced: EnforcedPlugin[] = [];
  const impossible: AdmissionPlugin[] = [];
  for (const each of plugins) {
    const possible = PREFERENCE[each.plugin].filter(name => onOffer[name]);
    const kept = earlier?.find(({ plugin }) => plugin === each.plugin);
    const mechanism =
      possible.find(name => name === kept?.mechanism) ?? possible.at(0);
    if (mechanism) {
      enforced.push({ ...each, mechanism });
    } else {
      impossible.push(each);
    }
  }
  return { enforced, impossible };
}
