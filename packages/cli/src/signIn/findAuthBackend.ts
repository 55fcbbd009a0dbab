import { CliError } from '../CliError';
import { answeredByGateway, AuthBackend } from './AuthBackend';
import { portalsMeantBy } from './portalsMeantBy';

/** The portal that a person means by a host's name, or by the address of any of its pages. */
export async function findAuthBackend(typed: string): Promise<AuthBackend> {
  const candidates = portalsMeantBy(typed);
  let barred: CliError | undefined;
  for (const candidate of candidates) {
    const auth = new AuthBackend(candidate);
    const { status, body } = await auth.call(
      '.well-known/openid-configuration',
    );
    if (body.issuer) {
      return auth;
    }
    if (status !== 200 && status !== 404 && !body.error) {
      barred = answeredByGateway(candidate, status);
    }
  }
  throw (
    barred ??
    new CliError(
      `There is no Backstage backend at ${candidates[0]}. Give the address that its config has as backend.baseUrl.`,
    )
  );
}
