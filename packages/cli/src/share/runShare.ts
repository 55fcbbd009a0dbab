import type { ClusterGrants } from 'backstage-plugin-hosted-clusters-common';
import { CliError, EXIT, type ExitCode } from '../CliError';
import { Portal } from '../portal/Portal';
import type { Run } from '../Subcommand';
import type { Span } from '../terminal/Page';
import type { Terminal } from '../terminal/Terminal';

interface Options {
  id: string;
  subject?: string;
  role?: string;
  lifetime?: string;
  json?: boolean;
}

const TITLES = ['SUBJECT', 'ROLE', 'UNTIL', 'GRANTED BY'];

function report(
  grants: ClusterGrants,
  { id, json }: Options,
  terminal: Terminal,
): ExitCode {
  const rows = grants.items.map(({ subject, role, expiresAt, grantedBy }) => [
    subject,
    role,
    expiresAt ?? 'no end',
    grantedBy,
  ]);
  if (json) {
    terminal.json(grants);
  } else if (rows.length > 0) {
    const titles = TITLES.map((text): Span => ({ text, style: 'dim' }));
    terminal.show(page => page.table([titles, ...rows]));
  } else {
    terminal.note(`${id} is shared with nobody.`);
  }
  if (grants.revocationPending) {
    terminal.note(
      'warning: The tokens of a former grant or owner may still work. They are revoked as soon as the cluster answers.',
    );
  }
  return EXIT.ok;
}

export const runShare: Run<Options> = async (options, terminal) => {
  const { id, subject, role, lifetime } = options;
  if (subject === undefined && (role ?? lifetime) !== undefined) {
    throw new CliError(`Name the user or the group after ${id}.`);
  }
  const grants = await new Portal(terminal).call(api =>
    subject === undefined
      ? api.listGrants(id)
      : api.addGrant(id, { subject, role, lifetime }),
  );
  return report(grants, options, terminal);
};

export const runUnshare: Run<Options & { subject: string }> = async (
  options,
  terminal,
) => {
  const grants = await new Portal(terminal).call(api =>
    api.withdrawGrant(options.id, options.subject),
  );
  return report(grants, options, terminal);
};
