import { build } from 'esbuild';
import fs from 'node:fs';
import path from 'node:path';

const root = path.dirname(import.meta.dirname);

/** Bundles the CLI into `folder`, a chunk per lazily loaded command. Returns the files that went into it. */
export async function bundle(folder: string): Promise<string[]> {
  const { outputFiles, metafile } = await build({
    absWorkingDir: root,
    entryPoints: ['src/index.ts'],
    outdir: folder,
    outExtension: { '.js': '.mjs' },
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
    target: 'node22',
    // Its default entry is a UMD file, whose imports a bundler cannot follow.
    alias: { 'jsonc-parser': 'jsonc-parser/lib/esm/main.js' },
    banner: {
      js: "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);",
    },
    loader: { '.yaml': 'text' },
    metafile: true,
    write: false,
  });

  // Another process may be starting from this folder: each file appears whole, and the entry point last.
  const isEntry = (file: { path: string }): number =>
    Number(path.basename(file.path) === 'index.mjs');
  fs.mkdirSync(folder, { recursive: true });
  for (const file of outputFiles.sort((a, b) => isEntry(a) - isEntry(b))) {
    const draft = `${file.path}.${process.pid}`;
    fs.writeFileSync(draft, file.contents, { mode: 0o755 });
    fs.renameSync(draft, file.path);
  }

  const inputs = Object.keys(metafile.inputs);
  const bundled = new Set(
    Object.values(metafile.outputs).flatMap(output =>
      Object.keys(output.inputs),
    ),
  );
  return inputs
    .filter(input => bundled.has(input) || !input.includes('node_modules'))
    .map(input => path.resolve(root, input))
    .filter(input => fs.existsSync(input));
}
