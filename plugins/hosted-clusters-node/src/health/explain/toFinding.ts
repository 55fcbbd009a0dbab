import type { Finding } from 'backstage-plugin-hosted-clusters-common';
import { earliest } from '../scene/times';
import type { Evidence, Signal } from '../signals/Signal';
import type { Cause } from './Cause';

const MOST_EVIDENCE = 12;
const MOST_ALIKE = 3;
const FROM_EACH_FOLDED = 2;

function evidenceOf({ evidence = [], signals }: Cause): Evidence[] {
  // Each signal gets its say before any has a second.
  const depth = signals.reduce(
    (most, signal) => Math.max(most, signal.evidence.length),
    0,
  );
  const turns = Array.from({ length: depth }, (_, turn) =>
    signals.flatMap(signal => signal.evidence[turn] ?? []),
  );
  return distinct([
    ...evidence,
    ...turns.flatMap(turn => turn.slice(0, MOST_EVIDENCE / 2)),
  ]);
}

function distinct(evidence: Evidence[]): Evidence[] {
  const kept: Evidence[] = [];
  for (const entry of evidence) {
    const alike = kept.filter(({ detail }) => detail === entry.detail);
    if (
      alike.length < MOST_ALIKE &&
      !alike.some(({ object }) => object === entry.object)
    ) {
      kept.push(entry);
    }
  }
  return kept;
}

function symptomsOf(signals: readonly Signal[]): string[] {
  const named = (kind: Signal['kind']): string[] =>
    signals
      .filter(signal => signal.kind === kind)
      .map(({ subject }) => subject)
      .sort();
  return [...new Set([...named('operator'), ...named('condition')])];
}

export function toFinding(root: Cause): Finding {
  const {
    cause,
    severity = 'error',
    confidence,
    fixableBy,
    summary,
    remedy,
    command,
    permanent,
    signals,
    folded,
  } = root;
  const since = root.since ?? earliest(signals.map(signal => signal.since));
  return {
    cause,
    severity,
    confidence,
    fixableBy,
    summary: summary.replace(
      /^(operator|worker|the) /,
      word => word[0].toUpperCase() + word.slice(1),
    ),
    evidence: distinct([
      ...evidenceOf(root).slice(0, MOST_EVIDENCE),
      ...folded.flatMap(other =>
        evidenceOf(other).slice(
          0,
          other.cause === cause ? MOST_EVIDENCE / 2 : FROM_EACH_FOLDED,
        ),
      ),
    ]),
    remedy,
    symptoms: symptomsOf(root.explains),
    ...(command && { command }),
    ...(since && { since }),
    ...(permanent && { permanent }),
  };
}
