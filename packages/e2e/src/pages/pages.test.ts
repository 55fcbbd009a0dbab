import { execFile } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { promisify } from 'node:util';
import { breakCluster, healCluster, waitFor } from 'hosted-clusters-sandbox';
import type { Page } from 'playwright-core';
import { openBrowser, type TestBrowser } from '../__testUtils__/openBrowser';
import { usePortal } from '../__testUtils__/usePortal';
import { seriousViolations } from './__testUtils__/seriousViolations';

const portal = usePortal({
  sandbox: { demo: true, crds: 'own', guests: 'real' },
});
let browser: TestBrowser;
let page: Page;
let errors: string[];

beforeAll(async () => {
  browser = await openBrowser();
  ({ page, errors } = await browser.signIn(portal, {
    permissions: ['clipboard-read', 'clipboard-write'],
    reducedMotion: 'reduce',
  }));
  await portal.api.createCluster({
    name: 'trial',
    owner: 'team-a',
    profile: 'dev',
  });
});
afterAll(() => browser?.close());
afterEach(() => {
  const logged = errors.splice(0);
  if (logged.length > 0) {
    throw new Error(`The browser logged errors:\n${logged.join('\n')}`);
  }
});

const see = (text: string | RegExp) => page.getByText(text).first().waitFor();
const button = (name: string) =>
  page.getByRole('button', { name, exact: true });
const link = (name: string) => page.getByRole('link', { name, exact: true });
const dialog = () => page.getByRole('dialog');
const status = (name: string) =>
  page.getByRole('status').filter({ hasText: name }).waitFor();
const finding = () => page.locator('[id^=finding-]').first().innerText();

async function openFleet() {
  await page
    .getByRole('navigation', { name: 'sidebar nav' })
    .getByRole('link', { name: 'Hosted clusters' })
    .click();
  await link('storefront').waitFor();
}

/** As a user would, without loading the app again. */
async function openCluster(name: string) {
  await openFleet();
  await link(name).click();
  await link('Overview').waitFor();
  await page.getByRole('heading', { name: 'Details' }).waitFor();
}

async function openForm() {
  await openFleet();
  await link('Create a cluster').click();
  await see(/Quota left: \d of 5 clusters/);
}

describe('the five field reports', () => {
  it('shows one likely cause for a cluster behind a proxy, and leads to it from the symptoms', async () => {
    await openCluster('behind-proxy');
    expect(await finding()).toMatch(/Likely cause[^]*proxy[^]*What to do/);
    const operators = page.getByRole('grid', { name: 'Operators' });
    expect(await operators.getByText('Reports nothing').count()).toBe(6);
    expect(await operators.getByRole('row').nth(1).innerText()).toMatch(
      /dns[^]*Unavailable/,
    );

    await operators
      .getByRole('button', { name: 'See the cause' })
      .first()
      .click();
    expect(await finding()).toMatch(/This explains[^]*image-registry/);
    expect(await seriousViolations(page)).toEqual([]);
  });

  it("shows the admission settings in force, and disables the actions on another team's cluster", async () => {
    await openCluster('batch-jobs');
    expect(
      await page.getByRole('list', { name: 'Admission' }).innerText(),
    ).toMatch(/RunOnceDuration[^]*3600[^]*ClusterResourceOverride/);
    expect(await button('Delete').isDisabled()).toBe(true);
    expect(
      await page.getByRole('group', { name: 'Actions' }).innerText(),
    ).toMatch(/members of .*team-b/);
  });

  it.each([
    ['legacy-etcd', /spec\.etcd\.managed/],
    ['retiring', /ManagedCluster/],
    ['gke-arm', /toleration/],
  ])('names what is wrong with %s', async (name, cause) => {
    await openCluster(name);
    expect(await finding()).toMatch(cause);
  });
});

it('shows a break and a heal without a reload', async () => {
  await openCluster('storefront');
  await status('Healthy');
  await breakCluster(portal.sandbox.hub.admin, 'storefront', 'etcd');
  await page.locator('[id^=finding-]', { hasText: 'etcd' }).first().waitFor();
  expect(await page.getByText('Nothing needs your attention.').count()).toBe(0);
  await healCluster(portal.sandbox.hub.admin, 'storefront');
  await see('Nothing needs your attention.');
  await status('Healthy');
});

it('keeps a filter through a reload', async () => {
  await openFleet();
  await button('Mine').click();
  await link('batch-jobs').waitFor({ state: 'detached' });
  await page.reload();
  await link('storefront').waitFor();
  expect(await link('batch-jobs').count()).toBe(0);
  expect(await seriousViolations(page)).toEqual([]);
});

it('refuses a form beside its fields, and starts no task', async () => {
  await openForm();
  await page.getByRole('textbox', { name: 'Name' }).fill('storefront');
  await page.getByRole('textbox', { name: 'Workers' }).fill('50');
  await see('The name storefront is taken');
  expect(
    await page
      .getByRole('textbox', { name: 'Workers' })
      .getAttribute('aria-invalid'),
  ).toBe('true');
  await button('Review').click();
  await see("'Name' The name storefront is taken");
  expect(await button('Create').count()).toBe(0);
  expect(await seriousViolations(page)).toEqual([]);
});

describe('a new cluster', () => {
  it('is extended by keyboard alone', async () => {
    await openCluster('trial');
    await button('Extend').press('Enter');
    await dialog().getByRole('button', { name: '1d', pressed: true }).waitFor();
    expect(await seriousViolations(page)).toEqual([]);
    await page.keyboard.press('ControlOrMeta+a');
    await page.keyboard.type('2d 1h');
    await page.keyboard.press('Enter');
    await see('The cluster now expires on');
    await page.getByText(/^2d( 1h)?$/).waitFor();
    const { expiresAt } = await portal.api.getCluster('trial');
    expect(Math.round((Date.parse(expiresAt!) - Date.now()) / 3_600_000)).toBe(
      49,
    );
  });

  it('gives a kubeconfig and a login command that work', async () => {
    const shell = async (command: string) =>
      (
        await promisify(execFile)('sh', ['-c', command], {
          env: {
            ...process.env,
            HOME: portal.stateDir,
            TMPDIR: portal.stateDir,
          },
        })
      ).stdout;
    await openCluster('trial');
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      button('Download kubeconfig').click(),
    ]);
    expect(download.suggestedFilename()).toBe('trial.kubeconfig');
    const file = await download.path();
    expect(await readFile(file, 'utf8')).not.toContain('client-key');
    expect(await shell(`kubectl --kubeconfig '${file}' get nodes`)).toContain(
      'trial-',
    );

    await button('Copy login command').click();
    await see('Copied.');
    expect(
      await shell(await page.evaluate('navigator.clipboard.readText()')),
    ).toContain('system:serviceaccount:');
  });

  it('is deleted once its name is typed, and its page says so', async () => {
    await openCluster('trial');
    await button('Delete').click();
    expect(
      await dialog().getByRole('button', { name: 'Delete' }).isDisabled(),
    ).toBe(true);
    await dialog().getByRole('textbox').fill('trial');
    await dialog().getByRole('button', { name: 'Delete' }).click();
    await see('trial has been deleted');

    await waitFor(async () => !(await portal.entity('trial')));
    expect(await seriousViolations(page)).toEqual([]);
    await link('See all clusters').click();
    await link('storefront').waitFor();
    expect(await link('trial').count()).toBe(0);
  });
});

describe('in the dark theme at 768 px', () => {
  beforeAll(async () => {
    await page.emulateMedia({ colorScheme: 'dark' });
    await page.setViewportSize({ width: 768, height: 900 });
  });

  it.each([
    ['the fleet', openFleet],
    ['a cluster', () => openCluster('legacy-etcd')],
    [
      'a status card',
      () =>
        link('Overview')
          .click()
          .then(() => see('What to do')),
    ],
    [
      'a Group',
      () =>
        page.goto('/catalog/default/group/team-a').then(() => see(/^\d of 5$/)),
    ],
    ['the form', openForm],
  ])('%s fits, and has no serious fault of accessibility', async (_, open) => {
    await open();
    expect(
      await page.evaluate('document.documentElement.scrollWidth'),
    ).toBeLessThanOrEqual(768);
    expect(await seriousViolations(page)).toEqual([]);
  });
});
