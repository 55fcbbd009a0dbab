export const MAX_DEPTH = 32;
export const MAX_ENTRIES = 1_000;

/** In characters: a name, a number or a URL. */
export const MAX_LINE = 2_048;

/** In characters: certificates, a pull secret or a list. */
export const MAX_DOCUMENT = 2 ** 20;
