import { useAnswer } from './useAnswer';
import type { Read } from './useLive';

const NONE: string[] = [];

const read: Read<string[]> = async (api, options) =>
  (await api.getIdentity(options)).groups;

/** The groups that the user may act for. */
export function useGroups(): string[] {
  return useAnswer(read).value ?? NONE;
}
