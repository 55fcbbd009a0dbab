import type { Scene } from '../scene/Scene';
import { layersFrom } from '../signals/layers';
import {
  anyOf,
  ofKind,
  quote,
  saying,
  type Evidence,
  type Signal,
} from '../signals/Signal';
import { oc, firstMatch, poolsOf } from './phrases';
import type { Rule } from './Rule';

const DRAINING =
  /DrainingSucceeded=False|\bDraining(Node|Failed)?\b|Drain not completed|(failed|unable) to drain|error when evicting|cannot evict|disruption budget/i;
const DETACHING = /VolumeDetach/;

function budgets({ inside }: Scene, signals: Signal[]): Evidence[] {
  const spent = inside
    .all('PodDisruptionBudget')
    .filter(
      ({ status }) =>
        status?.disruptionsAllowed === 0 && status.expectedPods !== 0,
    );
  const named = spent.filter(({ metadata }) =>
    signals.some(({ text }) => text.includes(metadata.name)),
  );
  return (named.length ? named : spent)
    .slice(0, 3)
    .map(budget => quote(budget, 'status.disruptionsAllowed: 0'));
}

export const nodeDrainBlocked: Rule = {
  cause: 'node-drain-blocked',
  duringTeardown: true,
  find(scene, open) {
    const removals = ofKind(open, 'removal');
    const told = anyOf(
      saying(removals, DRAINING),
      saying(open, DRAINING),
      saying(removals, DETACHING),
    );
    // A Machine that says nothing, while its node is still there and a budget allows no eviction.
    const cordoned = scene.inside
      .all('Node')
      .some(({ spec }) => spec?.unschedulable);
    const leaving = removals.length
      ? removals
      : saying(
          open,
          /AllNodesHealthy=False \(Deleting\)|node\(s\) were unschedulable/,
        );
    const signals =
      told.length || !cordoned || !budgets(scene, []).length ? told : leaving;
    if (!signals.length) {
      return undefined;
    }
    const [pool] = poolsOf(scene, signals);
    const budget = firstMatch(
      signals,
      /disruption budget ([\w.-]{1,253}) needs/,
    );
    const detaching = told.length > 0 && !saying(signals, DRAINING).length;
    const why = detaching
      ? "its node's volumes do not detach"
      : `its node does not drain${budget ? ` past the disruption budget ${budget}` : ''}`;
    const timeout = detaching ? 'nodeVolumeDetachTimeout' : 'nodeDrainTimeout';
    return {
      signals,
      evidence: detaching ? [] : budgets(scene, signals),
      layer: 'machines',
      reach: layersFrom('machines').filter(layer => layer !== 'nodes'),
      summary: `${removals.length === 1 ? `Worker ${removals[0].subject}` : 'A worker'} cannot be removed or updated, because ${why}.`,
      remedy: `Let the quoted pods go: relax their PodDisruptionBudget, make room for them elsewhere, or delete them. Or set spec.${timeout} on the pool, after which the worker is removed regardless.`,
      command:
        pool &&
        oc('patch', pool, `--type=merge -p '{"spec":{"${timeout}":"10m"}}'`),
      severity: 'warning',
      confidence: told.length ? 'certain' : 'likely',
      fixableBy: 'owner',
    };
  },
};
