import { stringifyEntityRef, type Entity } from '@backstage/catalog-model';
import { useApi } from '@backstage/core-plugin-api';
import { catalogApiRef, useAsyncEntity } from '@backstage/plugin-catalog-react';
import type { Cluster } from 'backstage-plugin-hosted-clusters-common';
import { useEffect, useRef } from 'react';

// The catalog sends no signal. These looks span five minutes.
const FIRST_PAUSE_MS = 250;
const GROWTH = 1.5;
const LOOKS = 16;

/** All that a cluster's entity is made from. */
function carriedOf(cluster: Cluster): string {
  const { kind, name, owner, hub, profile, platform, consoleUrl } = cluster;
  return JSON.stringify([
    kind,
    name,
    owner,
    hub,
    profile,
    platform,
    consoleUrl,
  ]);
}

/** Compares the two fields that change in a cluster's ordinary life. */
function isBehind(entity: Entity, { owner, consoleUrl }: Cluster): boolean {
  const links = entity.metadata.links ?? [];
  return Boolean(
    (owner && entity.spec?.owner !== owner) ||
    (consoleUrl?.startsWith('https://') &&
      !links.some(({ url }) => url === consoleUrl)),
  );
}

/** Waits that long, and then until the browser's tab is visible. */
async function pause(ms: number): Promise<void> {
  await new Promise(resolve => setTimeout(resolve, ms));
  if (document.hidden) {
    await new Promise(resolve =>
      document.addEventListener('visibilitychange', resolve, { once: true }),
    );
  }
}

/**
 * Backstage reads a page's entity once. On a cluster's own entity, this has it read again when the cluster has changed
 * and the catalog has caught up. It asks the catalog only in between.
 */
export function EntityRefresher({ cluster }: { cluster: Cluster }): null {
  const catalog = useApi(catalogApiRef);
  const { entity, refresh } = useAsyncEntity();
  const latest = useRef({ cluster, entity, refresh });
  useEffect(() => {
    latest.current = { cluster, entity, refresh };
  });

  const entityRef = `resource:default/${cluster.id}`;
  const isOwn = entity && stringifyEntityRef(entity) === entityRef;
  const carried = carriedOf(cluster);
  const lastCarried = useRef(carried);

  useEffect(() => {
    const before = latest.current.entity;
    const changed = lastCarried.current !== carried;
    lastCarried.current = carried;
    let stopped = !isOwn;
    const isWaiting = (): boolean => {
      const { entity: shown, cluster: current } = latest.current;
      return Boolean(
        !stopped &&
        shown &&
        (isBehind(shown, current) || (changed && shown === before)),
      );
    };
    const look = async (): Promise<void> => {
      const { items } = await catalog.getEntitiesByRefs({
        entityRefs: [entityRef],
      });
      if (
        !stopped &&
        items[0] &&
        JSON.stringify(items[0]) !== JSON.stringify(latest.current.entity)
      ) {
        latest.current.refresh?.();
      }
    };
    const follow = async (): Promise<void> => {
      for (let count = 0; count < LOOKS && isWaiting(); count++) {
        await pause(FIRST_PAUSE_MS * GROWTH ** count);
        if (isWaiting()) {
          // The page keeps the entity that it has, and the next look tries again.
          await look().catch(() => {});
        }
      }
    };
    follow();
    return () => {
      stopped = true;
    };
  }, [catalog, entityRef, isOwn, carried]);

  return null;
}
