import { useEffect, useRef } from 'react';

/** Calls `react` when `id` comes to name another cluster than it last did. */
export function useOnAnotherCluster(id: unknown, react: () => void): void {
  const last = useRef(id);
  useEffect(() => {
    if (id && id !== last.current) {
      last.current = id;
      react();
    }
  });
}
