import { changing } from './changing';
import { harmless } from './harmless';
import { installing } from './installing';
import { unusual } from './unusual';

/** Clusters that show a fault's signs and have none, each with the status that it should get. */
export const LOOK_ALIKES = [
  ...installing,
  ...changing,
  ...unusual,
  ...harmless,
];
