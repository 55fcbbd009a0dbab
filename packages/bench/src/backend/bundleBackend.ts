import { writeFileSync } from 'node:fs';
import { createRequire, isBuiltin } from 'node:module';
import { join } from 'node:path';
import { build, type Plugin } from 'esbuild';
import { fromRoot } from 'hosted-clusters-launcher';

/** Libraries are loaded from where they are installed, as in an adopter's backend. */
const leaveLibraries: Plugin = {
  name: 'leave-libraries',
  setup({ onResolve }) {
    onResolve({ filter: /^[^./]/ }, ({ path: name, importer }) => {
      const path = isBuiltin(name)
        ? name
        : createRequire(importer).resolve(name);
      return { path, external: !path.endsWith('.ts') };
    });
  },
};

/** Compiles the backend into `folder`, once for all of its starts, so that no TypeScript loader is measured with it. */
export async function bundleBackend(folder: string): Promise<void> {
  // Backstage would compile the config schema of every package that it finds from its folder.
  writeFileSync(join(folder, 'package.json'), '{ "name": "backend" }');
  await build({
    entryPoints: [fromRoot('packages/bench/src/backend/main.ts')],
    outfile: join(folder, 'backend.cjs'),
    bundle: true,
    platform: 'node',
    supported: { 'dynamic-import': false },
    plugins: [leaveLibraries],
  });
}
