/** Signs in as the demo's guest, and gives the token. */
export async function signIn(url: string): Promise<string> {
  const response = await fetch(`${url}/api/auth/guest/refresh`, {
    signal: AbortSignal.timeout(30_000),
  });
  if (!response.ok) {
    throw new Error(`guest sign-in answered ${response.status}`);
  }
  const { backstageIdentity } = await response.json();
  return backstageIdentity.token;
}
