import { fromRoot, type DemoUser } from 'hosted-clusters-launcher';
import {
  chromium,
  type BrowserContextOptions,
  type Page,
} from 'playwright-core';

export interface SignedInPage {
  page: Page;
  /** Console errors and uncaught exceptions since sign-in. */
  errors: string[];
}

export interface TestBrowser {
  /** Opens the portal in a fresh browser profile, and signs in, by default as the guest. */
  signIn(
    portal: { appUrl: string },
    options?: BrowserContextOptions & { user?: DemoUser },
  ): Promise<SignedInPage>;
  close(): Promise<void>;
}

const QUIET = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  // Only the portal can be reached, whatever a page links to.
  '--host-resolver-rules=MAP localhost 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
];

/** A notification's toast stays for as long as the pointer rests on it, and would take every click on what it covers. */
function letClicksPassToasts() {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(
    '.notistack-SnackbarContainer * { pointer-events: none !important }',
  );
  document.adoptedStyleSheets = [sheet];
}

/** Starts the Chromium that `scripts/test browser` has set up. */
export async function openBrowser(): Promise<TestBrowser> {
  const browser = await chromium.launch({
    executablePath:
      process.env.CHROMIUM_PATH || fromRoot('.toolchain/bin/chromium'),
    args: QUIET,
  });
  return {
    async signIn(portal, { user = 'guest', ...options } = {}) {
      const context = await browser.newContext({
        baseURL: portal.appUrl,
        viewport: { width: 1440, height: 900 },
        ...options,
      });
      context.setDefaultTimeout(60_000);
      await context.addInitScript(letClicksPassToasts);
      const page = await context.newPage();
      await page.goto('/hosted-clusters');
      const enter = page.getByRole('button', {
        name: user === 'guest' ? 'Enter' : 'Sign In',
      });
      await enter.click();
      await enter.waitFor({ state: 'detached' });
      await page
        .getByRole('heading', { name: /hosted clusters/i })
        .first()
        .waitFor();

      const errors: string[] = [];
      page.on('pageerror', error => errors.push(String(error)));
      page.on('console', message => {
        if (message.type() === 'error') {
          errors.push(`${message.text()} (${message.location().url})`);
        }
      });
      return { page, errors };
    },
    close: () => browser.close(),
  };
}
