/** The bytes as a binary string, or `undefined` for text that is not base64. Line breaks are allowed. */
export function decodeBase64(text: string): string | undefined {
  try {
    return atob(text.replaceAll('-', '+').replaceAll('_', '/'));
  } catch {
    return undefined;
  }
}
