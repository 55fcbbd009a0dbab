import { builtInPlatforms } from '../manifests';
import {
  finding,
  hubFacts,
  profileOf,
} from '../preflight/__testUtils__/preflight';
import { resolveRelease } from './resolveRelease';
import { summarizeProfile } from './summarizeProfile';

const listed = profileOf({
  platform: 'AWS',
  versions: [
    '4.20.9',
    '4.20.10-x86_64',
    '4.21.0-rc.1',
    '4.19.20-x86_64',
    '4.2.1',
    '4.22.0',
  ],
});
const resolve = (version, arch = 'amd64') =>
  resolveRelease(listed, hubFacts(), { version, arch });

it.each([
  ['4.20.9', 'amd64', '4.20.9'],
  ['4.20', 'amd64', '4.20.10'],
  ['4.20', 'arm64', '4.20.9'],
  ['4.20', 'amd64, arm64', '4.20.9'],
  ['latest', 'amd64', '4.20.10'],
  ['4.21', 'amd64', '4.21.0-rc.1'],
])('takes %s on %s for %s', (typed, arch, version) => {
  expect(resolve(typed, arch)).toMatchObject({ version });
});

it.each([
  [
    '4.20.1',
    'amd64',
    'version',
    /does not offer version 4.20.1. Offered: 4.21.0-rc.1, 4.20.10, 4.20.9, 4.19.20\./,
  ],
  ['4.19', 'amd64, arm64', 'arch', /amd64 only/],
  ['4.2', 'amd64', 'version', /does not support 4.2.1/],
  ['4.22', 'amd64', 'version', /hub main does not support 4.22.0/],
  ['4.19', 'arm64', 'arch', /amd64 only.*for arm64: 4.21.0-rc.1, 4.20.9\./],
])(
  'refuses %s on %s, and lists what is offered',
  (typed, arch, field, message) => {
    expect(resolve(typed, arch)).toEqual(finding('error', field, message));
  },
);

describe('ClusterImageSets', () => {
  const profile = profileOf({ versions: undefined, clusterImageSets: {} });
  const visible = { visible: 'true' };
  const latest = imageSets =>
    resolveRelease(profile, hubFacts({ imageSets }), {
      version: 'latest',
      arch: 'amd64',
    });

  it('offers the visible ones, and reads a version from the name where the image has a digest', () => {
    expect(
      latest([
        {
          name: 'hidden',
          labels: {},
          image: 'example.com/release:4.21.0-multi',
        },
        {
          name: 'img4.20.8-multi-appsub',
          labels: visible,
          image: 'example.com/release@sha256:0',
        },
        {
          name: 'old',
          labels: visible,
          image: 'example.com/release:4.19.20-x86_64',
        },
        {
          name: 'nameless',
          labels: visible,
          image: 'example.com/release:latest',
        },
      ]),
    ).toMatchObject({
      version: '4.20.8',
      architectures: expect.arrayContaining(['arm64']),
    });
  });

  it('tells none from unreadable', () => {
    expect(latest([])).toEqual(
      finding('error', 'profile', /none of them matches/),
    );
    expect(latest(undefined)).toEqual(
      finding('error', 'profile', /cannot read them/),
    );
  });
});

it("summarizes the versions that a profile's hubs support, with the architectures that its platform has", () => {
  const platform = builtInPlatforms.find(({ type }) => type === 'AWS');
  const hubs = ['4.19', '4.20'].map(minor =>
    hubFacts({ supportedVersions: [minor] }),
  );
  expect(summarizeProfile(listed, platform, hubs)).toMatchObject({
    versions: [
      { version: '4.20.10', architectures: ['amd64'] },
      { version: '4.20.9', architectures: ['amd64', 'arm64'] },
      { version: '4.19.20', architectures: ['amd64'] },
    ],
    defaults: { version: '4.20.10', workers: 2 },
  });
});
