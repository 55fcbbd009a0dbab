import { hash } from 'node:crypto';
import fs from 'node:fs';
import { basename, join } from 'node:path';
import { fromRoot } from 'hosted-clusters-launcher';
import { parse } from 'yaml';
import { ManualPage } from '../../__testUtils__/ManualPage';
import { shell } from '../../__testUtils__/shell';

/** Follows docs/developer-hub.md, and stands in for the container that checks and unpacks each plugin. */
export async function followDeveloperHubPage(folder: string): Promise<void> {
  const page = new ManualPage('developer-hub.md');
  const exported = process.env.INSTALL_EXPORTED;
  if (exported) {
    fs.cpSync(exported, join(folder, 'dynamic'), { recursive: true });
  } else {
    await shell(page.block('Export the plugins', 'sh'), folder, {
      CHECKOUT: fromRoot(),
    });
  }

  const read = (name: string) => fs.readFileSync(join(folder, 'dynamic', name));
  for (const plugin of parse(`${read('dynamic-plugins.yaml')}`).plugins) {
    const name = basename(plugin.package);
    expect(plugin.integrity).toBe(
      `sha512-${hash('sha512', read(name), 'base64')}`,
    );
    await shell(
      'mkdir -p "$TO" && tar -xzf "$FROM" -C "$TO" --strip-components 1',
      folder,
      {
        FROM: join('dynamic', name),
        TO: join('dynamic-plugins', basename(name, '.tgz')),
      },
    );
  }

  fs.appendFileSync(
    join(folder, 'app-config.yaml'),
    [
      new ManualPage('install.md').block('Name a hub and a profile', 'yaml'),
      'dynamicPlugins: { rootDirectory: dynamic-plugins }',
    ].join('\n'),
  );
}
