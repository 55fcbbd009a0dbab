export const starterConfig = (..._: unknown[]): string => '';
