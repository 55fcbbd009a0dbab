import { gzipSync } from 'node:zlib';
import { pack } from 'tar-stream';

export async function tarGz(files: Record<string, string | Buffer>) {
  const archive = pack();
  Object.entries(files).forEach(([name, content]) =>
    archive.entry(
      { name, type: name.endsWith('/') ? 'directory' : 'file' },
      content,
    ),
  );
  archive.finalize();
  const chunks = [];
  for await (const chunk of archive) {
    chunks.push(chunk);
  }
  return gzipSync(Buffer.concat(chunks));
}
