import { useApi, useApiHolder } from '@backstage/core-plugin-api';
import { signalApiRef } from '@backstage/plugin-signals-react';
import type {
  CallOptions,
  HostedClustersApi,
} from 'backstage-plugin-hosted-clusters-common';
import { useCallback, useEffect, useRef, useState } from 'react';
import { hostedClustersApiRef } from '../api';
import { follow, type Follower } from './follow';
import { isForbidden } from './httpStatusOf';

export type Read<T> = (
  api: HostedClustersApi,
  options: CallOptions,
) => Promise<T>;

export interface Live<T> {
  /** The last answer. Beside an `error` it is no longer known to be true. */
  value?: T;
  /** Beside an `error`, when `value` was last known to be true. */
  knownAt?: string;
  error?: Error;
  /** True while `value` still answers the previous `read`. */
  superseded: boolean;
  refresh(): void;
}

interface State<T> extends Pick<Live<T>, 'value' | 'knownAt' | 'error'> {
  read?: Read<T>;
}

/** Keeps the answer to `read`, which must be memoized, up to date. */
export function useLive<T>(read: Read<T>): Live<T> {
  const api = useApi(hostedClustersApiRef);
  const signals = useApiHolder().get(signalApiRef);
  const [state, setState] = useState<State<T>>({});
  const follower = useRef<Follower>();

  useEffect(() => {
    follower.current = follow({
      signals,
      read: signal => read(api, { signal }),
      onValue: value => setState({ read, value }),
      onError: (error, knownAt) =>
        setState(last =>
          last.read === read && !isForbidden(error)
            ? { ...last, error, knownAt }
            : { read, error },
        ),
    });
    return follower.current.stop;
  }, [api, signals, read]);

  const refresh = useCallback(() => follower.current?.refresh(), []);
  const { read: answered, ...answer } = state;
  return { ...answer, superseded: answered !== read, refresh };
}
