// Turns a copy of the checkout, the current directory, into a workspace of the plugins alone on Backstage 1.54.
import fs from 'node:fs';

const read = file => JSON.parse(fs.readFileSync(file, 'utf8'));
const update = (file, change) => {
  const json = read(file);
  fs.writeFileSync(file, JSON.stringify({ ...json, ...change(json) }, null, 2));
};
const pick = (object, keep) =>
  Object.fromEntries(Object.entries(object).filter(([name]) => keep(name)));

const versions = read('deploy/developer-hub/backstage-1.54.json');

update('backstage.json', () => ({ version: '1.54.0' }));
update('package.json', ({ resolutions, devDependencies }) => ({
  resolutions: { ...resolutions, ...versions },
  devDependencies: {
    ...pick(versions, name => /\/cli(-module-build)?$/.test(name)),
    ...pick(devDependencies, name => /^(typescript|@types\/.*)$/.test(name)),
  },
}));
for (const file of fs.globSync('plugins/*/package.json')) {
  // What only the tests need is left out.
  update(file, ({ devDependencies, peerDependencies = {} }) => ({
    devDependencies: pick(
      devDependencies,
      name => name.startsWith('@types/') || name in peerDependencies,
    ),
  }));
}
