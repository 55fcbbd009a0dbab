/** How many minutes each thing may take before it is a fault. docs/diagnosis.md repeats them. */
export const PATIENCE = {
  /** Something that was up is down. */
  outage: 5,
  /** An error that a retry might clear. */
  error: 10,
  /** One step of bringing up a control plane, a new node becoming ready, a drain. */
  step: 15,
  /** A machine becoming a node, or operators settling after an install or a change. */
  settling: 20,
  teardown: 20,
  /** A host being installed, or a node rebooting into a new release. */
  host: 35,
  /** Progress that reports no error. */
  rollout: 120,
} as const;
