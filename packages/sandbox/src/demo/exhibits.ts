import { dated } from '../hub/seedOnce';
import { timestamp } from '../kube/conditions';
import { kinds } from '../kube/kinds';
import type { KubeClient } from '../kube/KubeClient';
import type { KubeObject } from '../kube/KubeObject';
import { Mirror } from '../kube/Mirror';
import type { LightServer } from '../light/startLightServer';
import type { Sandbox } from '../Sandbox';
import { armCluster } from './armCluster';
import type { Exhibit } from './Exhibit';
import { retiringHub } from './retiringHub';

export const exhibits = [retiringHub, armCluster];

/** Kept on the hub, so that another process can set it and a restart finds it. */
function healedMark({ name }: Exhibit): KubeObject {
  const metadata = { name: `sandbox-healed-${name}`, namespace: 'kube-system' };
  return { ...kinds.configMap, metadata };
}

export async function setHealed(
  hub: KubeClient,
  exhibit: Exhibit,
  isHealed: boolean,
): Promise<void> {
  await (isHealed
    ? hub.apply(healedMark(exhibit))
    : hub.delete(healedMark(exhibit)));
}

/** Puts the exhibits on the light server, keeps them as their marks say, and gives their config. */
export async function showExhibits(
  hub: KubeClient,
  light: LightServer,
  signal: AbortSignal,
): Promise<Sandbox['config']> {
  const redraws: (() => void)[] = [];
  const marks = new Mirror(hub, kinds.configMap, {
    signal,
    metadataOnly: true,
    onChange: () => redraws.forEach(redraw => redraw()),
  });
  await marks.synced;

  const config: Sandbox['config'] = { hubs: [], attached: [] };
  for (const exhibit of exhibits) {
    const { name, configKey } = exhibit;
    const { metadata: mark } = healedMark(exhibit);
    const cluster = light.addCluster(name);
    let shown: { isHealed?: boolean; objects: KubeObject[] } = { objects: [] };
    const redraw = (): void => {
      const isHealed = Boolean(marks.get(mark.name, mark.namespace));
      if (isHealed !== shown.isHealed) {
        const objects = exhibit
          .objects(isHealed)
          .map(one => cluster.put(aged(one)));
        shown.objects
          .filter(old => cluster.get(old) === old)
          .forEach(old => cluster.remove(old));
        shown = { isHealed, objects };
      }
    };
    redraw();
    redraws.push(redraw);
    const { url, caData, token } = cluster;
    config[configKey].push({ name, url, caData, token });
  }
  return config;
}

function aged(object: KubeObject): KubeObject {
  const creationTimestamp = timestamp(120);
  const metadata = { creationTimestamp, ...object.metadata };
  return { ...dated(object, creationTimestamp), metadata };
}
