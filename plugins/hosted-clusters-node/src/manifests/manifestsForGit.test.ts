import { parse, stringify } from 'yaml';
import {
  finding,
  preflight,
  SSH_KEY,
} from '../preflight/__testUtils__/preflight';
import { findingsForGit, manifestsForGit } from './manifestsForGit';
import { maskManifests } from './maskManifests';

const options = {
  profile: { platform: 'Agent', labels: { costly: 'true', zone: '010' } },
  request: {
    sshKey: SSH_KEY,
    proxy: { httpsProxy: 'me:hunter2@proxy.example' },
    admission: {
      pluginConfig: {
        RunOnceDuration: {
          configuration: { activeDeadlineSecondsOverride: 60 },
        },
      },
    },
  },
};
const { plan } = preflight(options);

it('gives manifests that are unpaused, and hold no Secret, credential or annotation of ours', () => {
  const manifests = manifestsForGit(plan);
  expect(manifests.map(({ kind }) => kind)).toEqual([
    'Role',
    'HostedCluster',
    'NodePool',
  ]);
  expect(JSON.stringify(plan)).toMatch(/hosted-clusters\/.*hunter2/);
  expect(JSON.stringify(manifests)).not.toMatch(
    /hunter2|hosted-clusters\/|pausedUntil/,
  );
});

it('gives the same manifests again, and labels stay text in YAML', () => {
  const again = preflight({
    ...options,
    encryptionKey: Buffer.alloc(32, 1),
    now: new Date('2028-01-01'),
  });
  expect(parse(stringify(manifestsForGit(again.plan)))).toEqual(
    manifestsForGit(plan),
  );
  expect(manifestsForGit(plan)[1].metadata.labels).toEqual({
    costly: 'true',
    zone: '010',
  });
});

it('says what is left to whoever applies them', () => {
  expect(findingsForGit(plan)).toEqual([
    finding(
      'info',
      '',
      /outside quota and expiry.*shop-pull-secret .*shop-ssh-key .*shop-etcd-encryption-key/,
    ),
    finding('warning', 'proxy.httpsProxy', /\*\*\*/),
    finding('warning', 'admission', /not in these manifests/),
  ]);
});

it('shows Secrets without their data, and leaves the plan as it was', () => {
  const secrets = list => list.filter(({ kind }) => kind === 'Secret');
  expect(
    secrets(maskManifests(plan.parts)).map(
      ({ data, stringData }) => data ?? stringData,
    ),
  ).toEqual(Array(4).fill(undefined));
  expect(
    secrets(plan.parts).every(({ data, stringData }) => data ?? stringData),
  ).toBe(true);
});
