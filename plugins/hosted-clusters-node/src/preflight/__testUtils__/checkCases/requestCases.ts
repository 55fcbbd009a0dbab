import { ask, on } from './options';

export const requestCases = {
  checkName: {
    trips: {
      'a name of 55 characters': [
        ask({ name: 'a'.repeat(55) }),
        'error',
        'name',
        /at most 63.*may have 54/,
      ],
    },
    passes: { 'one of 54': ask({ name: 'a'.repeat(54) }) },
  },
  checkReservedName: {
    trips: {
      clusters: [ask({ name: 'clusters' }), 'error', 'name', /reserved/],
      "the Agents' namespace": [
        on('Agent', ask({ name: 'agents' })),
        'error',
        'name',
        /reserved/,
      ],
    },
    passes: { 'a name that only starts so': ask({ name: 'clusters-2' }) },
  },
  checkLimits: {
    trips: Object.fromEntries(
      [
        ['workers', 3, 4],
        ['cores', 4, 5],
        ['memory', '16Gi', '16385Mi'],
        ['lifetime', '7d', '169h'],
      ].map(([field, limit, asked]) => [
        `${field} above the limit`,
        [
          ask({ [field]: asked }, { profile: { limits: { [field]: limit } } }),
          'error',
          field,
          `at most ${limit}`,
        ],
      ]),
    ),
    passes: {
      'values at the limit': ask(
        { workers: 3, lifetime: '1w' },
        { profile: { limits: { workers: 3, lifetime: '7d' } } },
      ),
    },
  },
  checkInstanceLimits: {
    trips: {
      'memory that only a type with too many cores has': [
        on(
          'AWS',
          ask({ memory: '32Gi' }, { profile: { limits: { cores: 4 } } }),
        ),
        'error',
        'cores',
        /would get 8 cores/,
      ],
      "a platform's default above the limit": [
        { profile: { limits: { memory: '6Gi' } } },
        'error',
        'memory',
        /at most 6Gi/,
      ],
    },
    passes: {
      'a type at the limit': on(
        'AWS',
        ask({ memory: '16Gi' }, { profile: { limits: { cores: 4 } } }),
      ),
    },
  },
  checkWorkers: {
    trips: {
      'no workers': [ask({ workers: 0 }), 'error', 'workers', /at least 1/],
    },
    passes: {
      'one worker': ask({ workers: 1 }),
      'none on platform None': on('None', ask({ workers: 0 })),
    },
  },
  checkWorkerSize: {
    trips: {
      '512Mi': [ask({ memory: '512Mi' }), 'error', 'memory', /less than 2Gi/],
    },
    passes: { '2Gi': ask({ memory: '2Gi' }) },
  },
  checkPlatformArch: {
    trips: {
      'arm64 on KubeVirt': [
        ask({ arch: 'aarch64' }),
        'error',
        'arch',
        /no arm64 workers on platform KubeVirt/,
      ],
    },
    passes: { 'arm64 on Agent': on('Agent', ask({ arch: 'arm64' })) },
  },
};
