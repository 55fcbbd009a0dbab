import fs from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { fromRoot } from 'hosted-clusters-launcher';
import { ManualPage } from '../../__testUtils__/ManualPage';
import { shell } from '../../__testUtils__/shell';
import { applyDiff } from './applyDiff';
import type { Way } from './ways';

/** Runs and applies every code block of docs/install.md that is meant for a Backstage like the one in `folder`. */
export async function followInstallPage(
  folder: string,
  way: Way,
  tarballs: string,
): Promise<void> {
  const page = new ManualPage('install.md');
  const headings = [
    way.from === 'git' ? 'From a git URL' : 'From tarballs',
    'Add the backend',
    'Name a hub and a profile',
    ...(way.app ? ['Add the pages', `In the ${way.app} frontend system`] : []),
    ...(way.kubernetes ? ['Workloads'] : []),
  ];
  for (const { language, title = '', code } of headings.flatMap(heading =>
    page.blocks(heading),
  )) {
    if (code.startsWith('"$CHECKOUT/scripts/pack" ')) {
      // They are packed once, for all ways.
      fs.cpSync(tarballs, join(folder, code.trim().split(' ')[1]), {
        recursive: true,
      });
    } else if (language === 'sh') {
      await shell(code, folder, {
        // Yarn refuses a URL without a host. Git ignores it.
        REPOSITORY: `git+file://127.0.0.1${pathToFileURL(fromRoot()).pathname}`,
      });
    } else if (language === 'diff') {
      const file = join(folder, title);
      fs.writeFileSync(file, applyDiff(fs.readFileSync(file, 'utf8'), code));
    } else {
      fs.appendFileSync(join(folder, title), code);
    }
  }
}
