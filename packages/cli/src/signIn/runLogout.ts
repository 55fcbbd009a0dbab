import { EXIT } from '../CliError';
import type { Run } from '../Subcommand';
import { AuthBackend } from './AuthBackend';
import { portalsMeantBy } from './portalsMeantBy';
import { UserFiles, type SignIn } from './UserFiles';

export const runLogout: Run<{ url?: string; json?: boolean }> = async (
  options,
  terminal,
) => {
  const files = new UserFiles(terminal.env);
  const typed = options.url ?? (terminal.env.BACKSTAGE_URL || undefined);
  const meant =
    typed === undefined ? [files.currentPortal] : portalsMeantBy(typed);
  const url =
    meant.find(each => each && files.read(files.signInFile(each))) ?? meant[0];
  const signIn = url && files.read<SignIn>(files.signInFile(url));
  if (url) {
    files.forget(url);
  }
  if (url && url === files.currentPortal) {
    files.currentPortal = undefined;
  }
  if (signIn && !(await new AuthBackend(url).revoke(signIn))) {
    terminal.note(
      'warning: The portal did not confirm it, so a copy of the sign-in would still work.',
    );
  }
  if (options.json) {
    terminal.json({ url, signedOut: Boolean(signIn) });
  } else {
    terminal.note(
      signIn ? `Signed out of ${url}.` : 'There is no such sign-in to end.',
    );
  }
  return EXIT.ok;
};
