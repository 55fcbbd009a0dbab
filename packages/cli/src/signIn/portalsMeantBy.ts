import { CliError } from '../CliError';
import { parsePortalUrl } from '../portal/parsePortalUrl';

const LOOPBACK = /^(localhost|127\.0\.0\.1|\[::1\])([:/]|$)/i;

/** The portals that a person may mean by a host's name, or by the address of any page. The likeliest comes first. */
export function portalsMeantBy(typed: string): string[] {
  const text = typed.trim();
  const scheme = LOOPBACK.test(text) ? 'http' : 'https';
  const url = parsePortalUrl(
    text.includes('://') ? text : `${scheme}://${text}`,
  );
  if (!url) {
    throw new CliError(
      "Give the address of the portal's backend, such as https://backstage.example.com, with no credentials in it.",
    );
  }
  const { origin } = new URL(url);
  const path = url.slice(origin.length).split('/');
  return path.map(
    (_, up) => origin + path.slice(0, path.length - up).join('/'),
  );
}
