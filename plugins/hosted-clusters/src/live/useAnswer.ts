import { useApi } from '@backstage/core-plugin-api';
import { toError } from '@backstage/errors';
import { useEffect, useState } from 'react';
import { hostedClustersApiRef } from '../api';
import type { Read } from './useLive';

export const TYPING_PAUSE_MS = 300;

export interface Answer<T> {
  value?: T;
  error?: Error;
  /** True while there is no answer, or only that to an earlier `read`. */
  pending: boolean;
}

/** Asks once for each `read`, which must be memoized. The last answer stays until the next, so that nothing flickers. */
export function useAnswer<T>(read: Read<T>, delayMs: number = 0): Answer<T> {
  const api = useApi(hostedClustersApiRef);
  const [state, setState] = useState<{
    read?: Read<T>;
    value?: T;
    error?: Error;
  }>({});

  useEffect(() => {
    const abort = new AbortController();
    const timer = setTimeout(async () => {
      const answer = await read(api, { signal: abort.signal }).then(
        value => ({ value }),
        error => ({ error: toError(error) }),
      );
      if (!abort.signal.aborted) {
        setState({ read, ...answer });
      }
    }, delayMs);
    return () => {
      clearTimeout(timer);
      abort.abort();
    };
  }, [api, read, delayMs]);

  return {
    value: state.value,
    error: state.error,
    pending: state.read !== read,
  };
}
