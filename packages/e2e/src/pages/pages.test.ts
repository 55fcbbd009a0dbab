import { execFile } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { promisify } from 'node:util';
import { gunzipSync } from 'node:zlib';
import { fromRoot } from 'hosted-clusters-launcher';
import { breakCluster, healCluster, waitFor } from 'hosted-clusters-sandbox';
import type { Page } from 'playwright-core';
import { parse } from 'yaml';
import { connectAs } from '../__testUtils__/connectAsGuest';
import { openBrowser, type TestBrowser } from '../__testUtils__/openBrowser';
import { usePortal } from '../__testUtils__/usePortal';
import { seriousViolations } from './__testUtils__/seriousViolations';

const portal = usePortal({
  sandbox: { demo: true, crds: 'own', guests: 'real' },
  config: async () => ({
    hostedClusters: {
      profiles: parse(
        await readFile(fromRoot('packages/sandbox/demo/profiles.yaml'), 'utf8'),
      ).map(profile => ({ ...profile, ownersMayProtect: true })),
    },
    catalog: {
      locations: [
        {
          type: 'file',
          target: 'demo/org.yaml',
          rules: [{ allow: ['Group', 'User'] }],
        },
        {
          type: 'file',
          target: require.resolve('./__testUtils__/component.yaml'),
        },
      ],
    },
  }),
});
let browser: TestBrowser;
let page: Page;
let errors: string[];

beforeAll(async () => {
  await portal.api.createCluster({
    name: 'trial',
    owner: 'team-a',
    profile: 'dev',
    version: '4.19.20',
  });
  browser = await openBrowser();
  ({ page, errors } = await browser.signIn(portal, {
    permissions: ['clipboard-read', 'clipboard-write'],
    reducedMotion: 'reduce',
  }));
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

const actions = () => page.getByRole('group', { name: 'Actions' });
const fact = (label: string, value: string | RegExp) =>
  page
    .locator(`dt:text-is("${label}") + dd`, { hasText: value })
    .first()
    .waitFor();
const focused = (text: string) =>
  page.locator(':focus', { hasText: text }).waitFor();

/** Moves within the app, since loading it again is what takes the time. */
async function visit(path: string) {
  await page.evaluate(
    `history.pushState({}, '', '${path}'); dispatchEvent(new PopStateEvent('popstate'))`,
  );
}

async function openFleet() {
  await page
    .getByRole('navigation', { name: 'sidebar nav' })
    .getByRole('link', { name: 'Hosted clusters' })
    .click();
  await link('storefront').waitFor();
}

async function openCluster(name: string) {
  const { items } = await portal.api.listClusters({
    kind: ['hosted', 'hub', 'attached'],
  });
  const { id } = items.find(cluster => cluster.name === name)!;
  await visit(`/catalog/default/resource/${id}/cluster`);
  await page.getByRole('heading', { name, exact: true }).waitFor();
  await page.getByRole('heading', { name: 'Details' }).waitFor();
}

async function openForm() {
  await visit('/create/templates/default/create-hosted-cluster');
  await see(/Quota left: \d of 5 clusters/);
}

/** Opens an action's dialog by keyboard, once the cluster allows it. */
async function begin(action: string) {
  await actions()
    .getByRole('button', { name: action, exact: true, disabled: false })
    .press('Enter');
  await dialog().waitFor();
}

async function choose(action: string) {
  await button('More cluster actions').press('Enter');
  await page.getByRole('menuitem', { name: action }).press('Enter');
  // Until it has faded, the menu is a dialog too.
  await page.locator('[role=menu]').waitFor({ state: 'detached' });
}

async function confirm(action: string) {
  await dialog().getByRole('button', { name: action }).press('Enter');
  await dialog().waitFor({ state: 'detached' });
}

async function enter(text: string) {
  await page.keyboard.press('ControlOrMeta+a');
  await page.keyboard.type(text);
  await page.keyboard.press('Enter');
}

describe("the demo's ready-made clusters", () => {
  it('shows one likely cause for a cluster behind a proxy, and leads to it from the symptoms', async () => {
    await link('behind-proxy').click();
    expect(await finding()).toMatch(/Likely cause[^]*proxy[^]*What to do/);
    const operators = page.getByRole('grid', { name: 'Operators' });
    await waitFor(async () =>
      expect(await operators.getByText('Reports nothing').count()).toBe(6),
    );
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
    await see('In force, in this order');
    expect(await button('Delete').isDisabled()).toBe(true);
    expect(await actions().innerText()).toMatch(/members of .*team-b/);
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

it('offers a cluster, shows its new owner in the header once that accepts, and leaves its former owner no action', async () => {
  // One is in Backstage's header, and one in the tab.
  const ownerLinks = (team: string) =>
    page.locator(`main a[href$="/group/${team}"]`);
  await openCluster('behind-proxy');
  await waitFor(async () => (await ownerLinks('team-a').count()) === 2);
  await begin('Transfer');
  await dialog().getByRole('button', { name: 'platform' }).click();
  await dialog().getByRole('textbox', { name: 'Reason' }).waitFor();
  await confirm('Transfer');
  await focused(
    'You have asked platform. The change is made only if a member agrees.',
  );
  const admin = await connectAs('admin', portal.url);
  await admin.api.decide('behind-proxy', { approved: true });
  await waitFor(async () => (await ownerLinks('platform').count()) === 2);
  expect(await ownerLinks('team-a').count()).toBe(0);
  await fact('Owner', 'platform');
  expect(await button('Transfer').isDisabled()).toBe(true);
});

it('diagnoses a paste', async () => {
  await openFleet();
  await link('Diagnose a paste').click();
  await page
    .getByRole('textbox', { name: 'From the cluster itself' })
    .fill(
      [
        'NAME       STATUS     ROLES    AGE   VERSION',
        'worker-1   Ready      worker   12d   v1.33.5',
        'worker-2   NotReady   worker   12d   v1.33.5',
      ].join('\n'),
    );
  await button('Diagnose').click();
  expect(await finding()).toMatch(/worker-2[^]*What to do/);
  expect(await seriousViolations(page)).toEqual([]);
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
  await page
    .getByRole('textbox', { name: 'Workers' })
    .and(page.locator('[aria-invalid=true]'))
    .waitFor();
  await button('Review').click();
  await see("'Name' The name storefront is taken");
  expect(await button('Create').count()).toBe(0);
  expect(await seriousViolations(page)).toEqual([]);
});

describe('a new cluster', () => {
  beforeAll(() => openCluster('trial'));

  it('is extended by keyboard alone', async () => {
    await begin('Extend');
    await dialog().getByRole('button', { name: '1d', pressed: true }).waitFor();
    expect(await seriousViolations(page)).toEqual([]);
    await enter('2d 1h');
    await focused('The cluster now expires on');
    await fact('Time left', /^2d( 1h)?$/);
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

  it('has its kubeconfigs revoked from the menu', async () => {
    await choose('Revoke kubeconfigs');
    await confirm('Revoke kubeconfigs');
    await focused('Every kubeconfig is revoked.');
    await button('Dismiss').press('Enter');
    expect(await page.locator(':focus').getAttribute('aria-label')).toBe(
      'More cluster actions',
    );
  });

  it('is scaled, but not beyond its limit', async () => {
    await begin('Scale');
    await dialog().getByRole('textbox').fill('9');
    await see('allows at most 6 workers');
    expect(
      await dialog().getByRole('button', { name: 'Scale' }).isDisabled(),
    ).toBe(true);
    await dialog().getByRole('textbox').fill('2');
    await see('This changes nothing');
    expect(
      await dialog().getByRole('button', { name: 'Scale' }).isDisabled(),
    ).toBe(true);
    await enter('3');
    await fact('Workers', '3 of 3 ready');
  });

  it('is upgraded to the version that is offered', async () => {
    await begin('Upgrade');
    await dialog()
      .getByRole('button', { name: '4.20.8', pressed: true })
      .waitFor();
    await confirm('Upgrade');
    await fact('Version', /^4\.20\.8$/);
    expect(await portal.api.getCluster('trial')).toMatchObject({
      version: '4.20.8',
    });
  });

  it('is put to sleep, which explains its operators, and woken', async () => {
    await begin('Sleep');
    await confirm('Sleep');
    await focused('The cluster has been put to sleep.');
    await see('operators that need workers are down');
    expect(await actions().innerText()).toContain(
      'Open console, Scale, Upgrade: Wake the cluster first.',
    );
    await begin('Wake');
    await confirm('Wake');
    await fact('Workers', '3 of 3 ready');
  });

  it('gets a sleep schedule, with an error beside its input, and loses it again', async () => {
    await choose('Sleep schedule');
    await dialog().getByRole('textbox', { name: 'Wake at' }).fill('soon');
    await dialog()
      .getByRole('textbox', { name: 'Wake at' })
      .and(page.locator('[aria-invalid]'))
      .waitFor();
    await dialog().getByRole('textbox', { name: 'Wake at' }).fill('0 6 * * *');
    await confirm('Set the schedule');
    await fact('Sleep schedule', /wakes at 06:00/);

    await choose('Sleep schedule');
    await dialog().getByText('Sleep on a schedule').click();
    await confirm('Remove the schedule');
    await focused('The sleep schedule is removed.');
    expect(await portal.api.getCluster('trial')).not.toHaveProperty(
      'sleepSchedule',
    );
  });

  it('gives a support bundle', async () => {
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      choose('Download support bundle'),
    ]);
    expect(download.suggestedFilename()).toBe('trial-support-bundle.tar.gz');
    expect(
      gunzipSync(await readFile(await download.path())).toString(),
    ).toContain('HostedCluster');
  });

  it('cannot be deleted while it is protected', async () => {
    await begin('Protect');
    await confirm('Protect');
    await fact('Time left', 'Protected');
    expect(await button('Delete').isDisabled()).toBe(true);
    await begin('Unprotect');
    await see('It will then expire on');
    await confirm('Unprotect');
    await focused('The cluster is no longer protected.');
  });

  it('is deleted once its name is typed, and its page says so', async () => {
    await begin('Delete');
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
      () => visit('/catalog/default/group/team-a').then(() => see(/^\d of 5$/)),
    ],
    [
      'a Component with two clusters',
      async () => {
        await visit('/catalog/default/component/web-shop');
        await status('Healthy');
        await see('Cluster behind-proxy');
        await see('Likely cause');
      },
    ],
    [
      "the catalog's index",
      () => visit('/catalog').then(() => see(/All Resources \(\d/i)),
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
