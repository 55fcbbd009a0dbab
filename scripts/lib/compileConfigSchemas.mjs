// Replaces each plugin's config.d.ts, in a copy of the checkout, with JSON, as packing does.
// Developer Hub's CLI has an older compiler, which refuses a schema that has named types.
import fs from 'node:fs';
import path from 'node:path';
import { loadConfigSchema } from '@backstage/config-loader';

const packagePaths = fs.globSync('plugins/*/package.json');
const loaded = await loadConfigSchema({
  dependencies: [],
  packagePaths,
  excludePackageDependencies: true,
});

for (const { path: source, value } of loaded.serialize().schemas) {
  const file = path.join(path.dirname(source), 'package.json');
  const manifest = JSON.parse(fs.readFileSync(file, 'utf8'));
  fs.writeFileSync(file, JSON.stringify({ ...manifest, configSchema: value }));
}
