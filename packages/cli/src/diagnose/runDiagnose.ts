import type { Health } from 'backstage-plugin-hosted-clusters-common';
import {
  diagnose,
  type Snapshot,
} from 'backstage-plugin-hosted-clusters-node/internal';
import { CliError, EXIT } from '../CliError';
import { hasFault } from '../hasFault';
import { readSaved, type Saved } from '../saved/readSaved';
import type { Run } from '../Subcommand';
import { drawHealth } from '../terminal/drawHealth';
import { mark } from '../terminal/mark';
import type { Page } from '../terminal/Page';
import { parseTime } from './parseTime';
import { snapshotOf } from './snapshotOf';

interface Options {
  management?: string[];
  guest?: string[];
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

/** Whether the operators among the hub's objects look like a hosted cluster's, which has none for etcd. */
function hasStrayOperators({ cluster, management, guest }: Snapshot): boolean {
  const operators = management.filter(({ kind }) => kind === 'ClusterOperator');
  return (
    Boolean(cluster && !guest && operators.length) &&
    !operators.some(({ metadata }) => metadata.name === 'etcd')
  );
}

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
  if (management.length === 0 && health.findings[0]?.cause === 'unknown') {
    page.gap();
    page.paragraph(
      '',
      "If this is a hosted cluster, its hub's objects may show the cause: give --management the output of `hcp dump cluster`.",
    );
  }
}

export const runDiagnose: Run<Options> = async (options, terminal) => {
  if (options.management === undefined && options.guest === undefined) {
    throw new CliError(
      'Give --management PATH, --guest PATH or both. --help says what they take.',
    );
  }
  const piped = [options.management, options.guest]
    .flat()
    .filter(path => path === '-');
  if (piped.length > 1) {
    throw new CliError('Standard input can serve as only one of the paths.');
  }
  const given = options.now === undefined ? undefined : parseTime(options.now);
  const present = new Date();
  const read = async (
    paths: string[] | undefined,
    now: Date,
  ): Promise<Saved | undefined> => {
    if (paths?.includes('-') && terminal.stdin.isTTY) {
      terminal.note('Paste the text, then press Ctrl-D.');
    }
    return paths && readSaved(paths, { stdin: terminal.stdin, now });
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
  if (hasStrayOperators(snapshot)) {
    terminal.note(
      "warning: The ClusterOperators beside the HostedCluster count as the hub's. If they are the cluster's own, give them to --guest in a file of their own.",
    );
  }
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
