export { createPlanner } from './createPlanner';
export type { Planner } from './Planner';
export { readProfiles } from './readProfiles';
