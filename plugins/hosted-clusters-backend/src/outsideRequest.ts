import { AsyncLocalStorage } from 'node:async_hooks';

/**
 * Begins work that is shared or lasting, such as a watch or a chain of timers. Node hands a request's async context on
 * to all that it sets off, so such work would otherwise keep the request in memory, and show in its trace for good.
 */
export const outsideRequest = AsyncLocalStorage.snapshot();
