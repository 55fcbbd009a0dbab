import { readFileSync } from 'node:fs';
import type { AxeResults } from 'axe-core';
import type { Page } from 'playwright-core';

const AXE = readFileSync(require.resolve('axe-core/axe.min.js'), 'utf8');

/** What axe finds serious or critical on the whole page, one line per element. */
export async function seriousViolations(page: Page): Promise<string[]> {
  // Colours are judged as they are, also half-way through a fade.
  await page.waitForFunction(
    `document.getAnimations().every(a => a.timeline !== document.timeline || a.playState !== 'running' || a.effect.getTiming().iterations === Infinity)`,
  );
  if (!(await page.evaluate('Boolean(window.axe)'))) {
    await page.evaluate(AXE);
  }
  const { violations } = await page.evaluate<AxeResults>(
    `axe.run({ resultTypes: ['violations'] })`,
  );
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) =>
      nodes.map(
        ({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`,
      ),
    );
}
