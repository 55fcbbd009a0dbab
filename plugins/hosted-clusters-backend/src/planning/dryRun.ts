import type { PreflightFinding } from 'backstage-plugin-hosted-clusters-common';
import {
  ANNOTATIONS,
  HOSTED_CLUSTER,
  maskManifests,
  type KubeObject,
  type Manifest,
  type Plan,
} from 'backstage-plugin-hosted-clusters-node/internal';
import type { Hub } from '../fleet/types';
import { refOf } from '../kube/KubeClient';
import { isKubeError, type KubeError } from '../kube/KubeError';
import { explainRejection, unknownFieldsIn } from './explainRejection';

interface Rejection {
  object: KubeObject;
  error: KubeError;
}

function without(object: Manifest, paths: string[]): Manifest {
  const copy: Manifest = JSON.parse(JSON.stringify(object));
  for (const path of paths) {
    const steps = path.split(/[.[\]]+/).filter(Boolean);
    const parent = steps
      .slice(0, -1)
      .reduce((value, step) => Object(value[step]), copy);
    delete parent[steps[steps.length - 1]];
  }
  return copy;
}

async function rejectionsOf(
  hub: Hub,
  object: Manifest,
  isRetry = false,
): Promise<Rejection[]> {
  try {
    await hub.client.create(object, { dryRun: true });
    return [];
  } catch (error) {
    if (
      !isKubeError(
        error,
        'invalid',
        'forbidden',
        'not-found',
        'not-served',
        'already-exists',
      )
    ) {
      throw error;
    }
    // The server validates nothing while a field is unknown, so it is asked again for the rest of its complaints.
    const unknown = isRetry ? [] : unknownFieldsIn(error);
    const rest =
      unknown.length > 0
        ? await rejectionsOf(hub, without(object, unknown), true)
        : [];
    return [{ object, error }, ...rest];
  }
}

async function rejectionsOfShared(
  hub: Hub,
  object: Manifest,
): Promise<Rejection[]> {
  try {
    return (await hub.client.find(refOf(object)))
      ? []
      : (await rejectionsOf(hub, object)).filter(
          ({ error }) => error.reason !== 'already-exists',
        );
  } catch (error) {
    if (isKubeError(error, 'forbidden')) {
      return [{ object, error }];
    }
    throw error;
  }
}

/** Copies with nothing secret in them, so that neither the hub's logs nor its answer can repeat it. */
function specimens({ hostedCluster, parts, accepted }: Plan): Manifest[] {
  const { metadata } = hostedCluster;
  const annotations = {
    ...metadata.annotations,
    [ANNOTATIONS.request]: JSON.stringify(accepted),
  };
  const masked = maskManifests([
    { ...hostedCluster, metadata: { ...metadata, annotations } },
    ...parts,
  ]);
  // A Secret of any other type is not valid without its data.
  return masked.map(
    object =>
      (object.kind === 'Secret'
        ? { ...object, type: 'Opaque' }
        : object) as Manifest,
  );
}

/**
 * Has the hub validate and admit each object without storing it. Validation is strict, so this is also what finds a
 * field that the hub's CRDs lack.
 */
export async function dryRun(
  hub: Hub,
  plan: Plan,
): Promise<PreflightFinding[]> {
  const rejections = (
    await Promise.all([
      ...specimens(plan).map(object => rejectionsOf(hub, object)),
      ...plan.shared.map(object => rejectionsOfShared(hub, object)),
    ])
  ).flat();
  const exists = ({ error }: Rejection): boolean =>
    error.reason === 'already-exists';
  // A namesake is for the caller to report, and its parts are then no news.
  const hasNamesake = rejections.some(
    each => exists(each) && each.object.kind === HOSTED_CLUSTER.kind,
  );
  return rejections
    .filter(rejection => !(hasNamesake && exists(rejection)))
    .flatMap(({ object, error }) => explainRejection(hub.name, object, error));
}
