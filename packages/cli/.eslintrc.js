module.exports = require('@backstage/cli/config/eslint-factory')(__dirname, {
  rules: {
    // The package ships as one bundle, so all that it imports is a development dependency.
    '@backstage/no-undeclared-imports': 'off',
  },
});
