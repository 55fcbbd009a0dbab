import type { Suspicion } from '../rules/Rule';
import type { Layer } from '../signals/layers';
import type { Signal } from '../signals/Signal';

/** A suspicion with its place in the causal order, and what has been folded beneath it. */
export interface Cause extends Suspicion {
  cause: string;
  layer: Layer;
  reach: Layer[];
  folded: Cause[];
  /** The signals that it explains beside its own. */
  explains: Signal[];
}
