/** How many clusters there are, and how many of them have a watched guest. */
export interface FleetSize {
  clusters: number;
  guests: number;
}

/** The sizes and durations of a run. */
export interface Plan {
  /** Clusters on the real API server. */
  realClusters: number;
  small: FleetSize;
  large: FleetSize;
  /** Rounds of each rate that is compared. */
  rounds: number;
  roundSeconds: number;
  /** Rounds before those, which do not count: rates keep rising for seconds while V8 compiles. */
  warmUpRounds: number;
  /** Of what takes long: a start, a relist, the peer's list. */
  repeats: number;
  /** Whether each measurement waits for the plugin to end its writes. Idleness always does. */
  awaitsQuiet: boolean;
  changeSeconds: number;
  idleSeconds: number;
  /** Whether to wait for a silent connection to be noticed, beside the idle fleet. */
  awaitsSilence: boolean;
  dumpMegabytes: number;
}

export const FULL: Plan = {
  realClusters: 800,
  small: { clusters: 350, guests: 100 },
  large: { clusters: 3_500, guests: 1_000 },
  rounds: 7,
  roundSeconds: 1.5,
  warmUpRounds: 4,
  repeats: 3,
  awaitsQuiet: true,
  changeSeconds: 10,
  // Every watch gets a bookmark in this time.
  idleSeconds: 70,
  awaitsSilence: true,
  dumpMegabytes: 500,
};

export const QUICK: Plan = {
  realClusters: 20,
  small: { clusters: 20, guests: 4 },
  large: { clusters: 200, guests: 40 },
  rounds: 1,
  roundSeconds: 0.4,
  warmUpRounds: 0,
  repeats: 1,
  awaitsQuiet: false,
  changeSeconds: 1,
  idleSeconds: 1,
  awaitsSilence: false,
  dumpMegabytes: 10,
};
