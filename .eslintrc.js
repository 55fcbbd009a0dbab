const TESTS = ['**/*.test.*', '**/__testUtils__/**'];

const SANDBOX = {
  group: ['hosted-clusters-sandbox', 'hosted-clusters-launcher'],
  message: 'The product does not know that the sandbox exists.',
};

const IO = {
  group: [
    ...require('node:module')
      .builtinModules.filter(name => !['crypto', 'util'].includes(name))
      .flatMap(name => [`/${name}`, `node:${name}`]),
    '@kubernetes/client-node',
    'express',
    'knex',
    'undici',
  ],
  message: 'Decisions are pure functions. Do I/O in the backend.',
};

const forbid = (...patterns) => ({
  '@typescript-eslint/no-restricted-imports': ['error', { patterns }],
});

// Each package adds Backstage's rules for its role to these.
module.exports = {
  root: true,
  overrides: [
    {
      files: ['scripts/**/*.{js,mjs}'],
      extends: 'eslint:recommended',
      env: { node: true, es2022: true },
      parserOptions: { sourceType: 'module' },
    },
    {
      files: ['**/src/**/*.ts?(x)'],
      excludedFiles: TESTS,
      rules: { '@typescript-eslint/explicit-module-boundary-types': 'error' },
    },
    {
      files: ['plugins/*/src/**', 'packages/cli/src/**'],
      excludedFiles: TESTS,
      rules: {
        ...forbid(SANDBOX),
        '@typescript-eslint/no-explicit-any': 'error',
        '@typescript-eslint/no-non-null-assertion': 'error',
      },
    },
    {
      files: ['plugins/hosted-clusters-{common,node}/src/**'],
      excludedFiles: [...TESTS, '**/client/**'],
      rules: {
        ...forbid(SANDBOX, IO),
        'no-restricted-globals': [
          'error',
          'fetch',
          'process',
          'setTimeout',
          'setInterval',
          'require',
          'globalThis',
          'performance',
          'console',
        ],
        'no-restricted-properties': [
          'error',
          { object: 'Date', property: 'now' },
          { object: 'Math', property: 'random' },
        ],
        'import/no-nodejs-modules': [
          'error',
          { allow: ['node:crypto', 'node:util'] },
        ],
      },
    },
  ],
};
