import { Argument } from 'commander';

/** `create` lowers a name's capitals, so what made a cluster must also find it. */
export const asId = (typed: string): string => typed.trim().toLowerCase();

export const clusterArgument = (): Argument =>
  new Argument('<id>').argParser(asId);
