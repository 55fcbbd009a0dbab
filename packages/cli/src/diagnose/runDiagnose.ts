import type { Health } from 'backstage-plugin-hosted-clusters-common';
import { diagnose, type Snapshot } from 'backstage-plugin-hosted-clusters-node';
import { CliError, EXIT } from '../CliError';
import { readSaved, type Saved } from '../saved/readSaved';
import type { Run } from '../Subcommand';
import { drawHealth } from '../terminal/drawHealth';
import { mark } from '../terminal/mark';
import type { Page } from '../terminal/Page';
import { parseTime } from './parseTime';
import { snapshotOf } from './snapshotOf';

interface Options {
  management?: string;
  guest?: string;
  cluster?: string;
  now?: string;
  json?: boolean;
}

/** The kinds that have a state to judge. Others are only evidence about these. */
const SUBJECTS = [
  'HostedCluster',
  'MultiClusterEngine',
  'ClusterOperator',
  'ClusterVersion',
  'Node',
];

const hasFault = (health: Health): boolean =>
  health.findings.some(finding => finding.severity !== 'info');

function draw(page: Page, snapshot: Snapshot, now: Date, health: Health): void {
  const { cluster, management, guest } = snapshot;
  const unnamed = guest ? 'The cluster' : 'The hub';
  const counts = [
    management.length > 0 && `${management.length} from the hub`,
    guest && `${guest.length} from inside the cluster`,
  ];
  page.line(
    {
      text: cluster ? `${cluster.namespace}/${cluster.name}` : unnamed,
      style: 'bold',
    },
    '  ',
    mark(health.status),
  );
  page.line({
    text: `Judged at ${now.toISOString().replace(/\.\d+/, '')}. Objects: ${counts.filter(Boolean).join(', ')}.`,
    style: 'dim',
  });
  drawHealth(page, health);
}

export const runDiagnose: Run<Options> = async (options, terminal) => {
  if (options.management === undefined && options.guest === undefined) {
    throw new CliError(
      'Give --management PATH, --guest PATH or both. --help says what they take.',
    );
  }
  if (options.management === '-' && options.guest === '-') {
    throw new CliError(
      'Standard input can serve only one of --management and --guest.',
    );
  }
  const given = options.now === undefined ? undefined : parseTime(options.now);
  const present = new Date();
  const read = async (
    path: string | undefined,
    now: Date,
  ): Promise<Saved | undefined> => {
    if (path === '-' && terminal.stdin.isTTY) {
      terminal.note('Paste the text, then press Ctrl-D.');
    }
    return path === undefined
      ? undefined
      : readSaved(path, { stdin: terminal.stdin, now });
  };
  const management = await read(options.management, given ?? present);
  const guest = await read(
    options.guest,
    given ?? management?.takenAt ?? present,
  );

  const sources = [management, guest].flatMap(saved => saved ?? []);
  const broken = [...new Set(sources.flatMap(saved => saved.broken))];
  new Set([...broken, ...sources.flatMap(saved => saved.remarks)]).forEach(
    remark => terminal.note(`warning: ${remark}`),
  );
  const snapshot = snapshotOf({ management, guest }, options.cluster);
  const now = given ?? management?.takenAt ?? guest?.takenAt ?? present;
  const health = diagnose(snapshot, now);
  if (broken.length > 0) {
    health.unseen = [...(health.unseen ?? []), ...broken];
  }

  // A fault is a fault on any evidence, but its absence means something only if there was something to look at.
  if (!hasFault(health)) {
    if (broken.length > 0) {
      throw new CliError(
        'No fault was found, but it may be in a file that could not be read. Mend or remove the files above.',
      );
    }
    const objects = [snapshot.management, snapshot.guest ?? []].flat();
    if (!objects.some(object => SUBJECTS.includes(object.kind))) {
      throw new CliError(
        `There is nothing to judge. The input needs at least one of: ${SUBJECTS.join(', ')}.`,
      );
    }
  }
  if (options.json) {
    terminal.json(health);
  } else {
    terminal.show(page => draw(page, snapshot, now, health));
  }
  return hasFault(health) ? EXIT.found : EXIT.ok;
};
