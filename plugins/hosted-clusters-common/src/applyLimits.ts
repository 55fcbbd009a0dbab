/** What one request may apply inside a cluster. */
export const APPLY_LIMITS = { objects: 200, bytes: 2 ** 20 };
