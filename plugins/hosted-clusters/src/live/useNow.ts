import { useEffect, useReducer } from 'react';

/** The time, with a render at each interval. */
export function useNow(intervalMs: number = 10_000): number {
  const [, render] = useReducer((count: number) => count + 1, 0);
  useEffect(() => {
    const timer = setInterval(render, intervalMs);
    return () => clearInterval(timer);
  }, [intervalMs]);
  return Date.now();
}
