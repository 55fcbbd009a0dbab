import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { fromRoot } from 'hosted-clusters-launcher';
import { startSandbox, waitFor } from 'hosted-clusters-sandbox';
import { parse } from 'yaml';
import { openBrowser } from '../__testUtils__/openBrowser';
import { runTemplate } from '../__testUtils__/runTemplate';
import { shell } from '../__testUtils__/shell';
import { createBackstage } from './__testUtils__/createBackstage';
import { followDeveloperHubPage } from './__testUtils__/followDeveloperHubPage';
import { followInstallPage } from './__testUtils__/followInstallPage';
import { readJson } from './__testUtils__/readJson';
import { startBackstage } from './__testUtils__/startBackstage';
import { OLDEST_VERSIONS, WAYS } from './__testUtils__/ways';
import { writeFiles } from './__testUtils__/writeFiles';

jest.setTimeout(40 * 60_000);

const chosen = (process.env.INSTALL_WAYS ?? 'tarballs').split(' ');
const scratch = fs.mkdtempSync(join(tmpdir(), 'hosted-clusters-install-'));
const tarballs = process.env.INSTALL_TARBALLS ?? join(scratch, 'tarballs');
let packing;
let sandbox;

const npx = (args, env?) =>
  shell(
    `npx --yes --offline --package "$FROM/hosted-clusters-cli.tgz" hosted-clusters ${args}`,
    scratch,
    { FROM: tarballs, npm_config_cache: join(scratch, 'npm'), ...env },
  );

/** Adds tests only to the ways that they are about, since a skipped test reads as something left undone. */
const only = (condition, addTests) => condition && addTests();

beforeAll(async () => {
  // It goes on while the first Backstage installs. Whoever awaits it hears of a failure.
  packing = process.env.INSTALL_TARBALLS
    ? Promise.resolve()
    : shell('scripts/pack "$TO"', fromRoot(), { TO: tarballs });
  packing.catch(() => {});
  sandbox = await startSandbox({ crds: 'own', guests: 'light', speed: 100 });
});

afterAll(async () => {
  await Promise.allSettled([packing, sandbox?.stop()]);
  if (process.env.INSTALL_KEEP) {
    process.stderr.write(`The installations are in ${scratch}\n`);
  } else {
    await shell('rm -rf "$FOLDER"', tmpdir(), { FOLDER: scratch });
  }
});

describe.each(chosen)('a separate Backstage, the way "%s"', label => {
  const way = WAYS[label];
  const folder = join(scratch, `backstage-${label}`);
  const name = `by-${label.replace('.', '-')}`;
  const request = { name, owner: 'group:default/team-a', profile: 'dev' };
  let backstage;

  const cli = args =>
    npx(args, {
      BACKSTAGE_URL: backstage.url,
      BACKSTAGE_TOKEN: backstage.token,
    });
  const statusOf = async (path, body?) =>
    (await backstage.request(path, body)).status;
  const awaitEntity = (kind, entity, status = 200) =>
    waitFor(
      async () =>
        (await statusOf(
          `/api/catalog/entities/by-name/${kind}/default/${entity}`,
        )) === status,
      { what: `${status} for ${kind} ${entity}`, timeoutMs: 120_000 },
    );
  const namesOnHub = async () =>
    (
      await sandbox.hub.admin.list(
        'hypershift.openshift.io/v1beta1',
        'HostedCluster',
      )
    ).map(({ metadata }) => metadata.name);

  beforeAll(async () => {
    await createBackstage(folder, way);
    await packing;
    await (way.from === 'dynamic'
      ? followDeveloperHubPage(folder)
      : followInstallPage(folder, way, tarballs));
    backstage = await startBackstage(folder, way, sandbox);
  });

  afterAll(() => backstage?.stop());

  it('creates a cluster from the template', async () => {
    await awaitEntity('template', 'create-hosted-cluster');
    await awaitEntity('group', 'team-a');

    expect(
      await runTemplate(backstage, 'create-hosted-cluster', request),
    ).toEqual(expect.objectContaining({ status: 'completed' }));
    expect(await namesOnHub()).toContain(name);
  });

  it('shows it in the catalog, and running to the packed CLI', async () => {
    await awaitEntity('resource', name);
    await waitFor(async () =>
      expect(JSON.parse(await cli(`status ${name} --json`))).toMatchObject({
        phase: 'running',
        status: 'healthy',
      }),
    );
  });

  only(way.app, () =>
    it('shows the fleet page, the tab, the cards and the form in a browser', async () => {
      const browser = await openBrowser();
      try {
        const { page, errors } = await browser.signIn(backstage);
        const see = async (path, locator) => {
          await page.goto(path);
          await locator.first().waitFor();
          await page.screenshot({
            path: join(folder, `${basename(path)}.png`),
          });
        };
        const entity = `/catalog/default/resource/${name}`;
        await see('/hosted-clusters', page.getByRole('link', { name }));
        await see(entity, page.getByText('Healthy'));
        await see(
          `${entity}/cluster`,
          page.getByLabel('Operators').getByText('Healthy'),
        );
        await see('/catalog/default/group/team-a', page.getByText(name));
        await see(
          '/create/templates/default/create-hosted-cluster',
          page.getByText('4.20.8').filter({ visible: true }),
        );
        // The rest is about what this small app lacks, such as an icon file.
        expect(errors.filter(error => !/status of 40[14]/.test(error))).toEqual(
          [],
        );
      } finally {
        await browser.close();
      }
    }),
  );

  only(way.kubernetes, () =>
    it('offers it to the Kubernetes plugin', () =>
      waitFor(async () => {
        const reply = await backstage.request('/api/kubernetes/clusters');
        expect((await reply.json()).items).toMatchObject([{ name }]);
      })),
  );

  it("has the rules that Developer Hub's RBAC example names, with their parameters", async () => {
    const { pluginId, conditions } = parse(
      fs.readFileSync(
        fromRoot('deploy/developer-hub/rbac-conditions.yaml'),
        'utf8',
      ),
    );
    const reply = await backstage.request(
      `/api/${pluginId}/.well-known/backstage/permissions/metadata`,
    );

    expect(
      (await reply.json()).rules.map(rule => [
        rule.name,
        rule.resourceType,
        rule.paramsSchema.required,
      ]),
    ).toEqual(
      expect.arrayContaining(
        conditions.allOf.map(({ rule, resourceType, params }) => [
          rule,
          resourceType,
          Object.keys(params),
        ]),
      ),
    );
  });

  only(way.bare, () =>
    it('has none of signals, notifications, events and permissions', () => {
      expect(
        fs
          .readdirSync(join(folder, 'node_modules/@backstage'))
          .filter(installed =>
            /^plugin-(signals|notifications|events|permission)(-backend.*)?$/.test(
              installed,
            ),
          ),
      ).toEqual([]);
    }),
  );

  only(way.oldest, () =>
    it('runs on the packages of 1.54', () => {
      for (const host of ['backend-defaults', 'plugin-scaffolder-backend']) {
        expect(
          readJson(folder, 'node_modules/@backstage', host, 'package.json')
            .version,
        ).toBe(OLDEST_VERSIONS[`@backstage/${host}`]);
      }
    }),
  );

  it('deletes it from the hub and the catalog', async () => {
    expect(
      JSON.parse(await cli(`delete ${name} --wait --timeout 3m --json`)),
    ).toMatchObject({ state: 'deleted' });
    expect(await namesOnHub()).not.toContain(name);
    await awaitEntity('resource', name, 404);
  });

  it('has logged no error', () => {
    const log = backstage.log();

    expect(log.length).toBeGreaterThan(0);
    expect(log.filter(({ level }) => level === 'error')).toEqual([]);
  });
});

describe('the tarball', () => {
  beforeAll(() => packing);

  async function unpack(name) {
    const folder = join(scratch, 'unpacked', name);
    await shell('mkdir -p "$TO" && tar -xzf "$FROM" -C "$TO"', tarballs, {
      FROM: `${name}.tgz`,
      TO: folder,
    });
    const root = join(folder, 'package');
    return {
      root,
      manifest: readJson(root, 'package.json'),
      files: fs.readdirSync(root, { recursive: true }),
    };
  }

  it.each(fs.readdirSync(fromRoot('plugins')))(
    'of %s has what it declares, and nothing of the tests or the sandbox',
    async plugin => {
      const { root, manifest, files } = await unpack(
        `backstage-plugin-${plugin}`,
      );
      const { main, types, configSchema = [], backstage } = manifest;
      const assets = fs.globSync('{migrations/*.js,templates/*,openapi.yaml}', {
        cwd: fromRoot('plugins', plugin),
      });

      expect(files).toEqual(
        expect.arrayContaining(
          ['README.md', 'LICENSE', main, types, configSchema, assets]
            .flat()
            .map(file => join(file)),
        ),
      );
      expect(manifest.exports['.']).toMatchObject({ default: main, types });
      expect(backstage.pluginId).toBeDefined();
      expect(backstage).toHaveProperty(
        /module/.test(backstage.role) ? 'pluginPackage' : 'pluginPackages',
      );
      // Feature discovery goes by this.
      expect('features' in backstage).toBe(!/library/.test(backstage.role));
      expect(files.join()).not.toMatch(/\.test\.|__testUtils__|__fixtures__/);
      expect(JSON.stringify(manifest.dependencies)).not.toMatch(/workspace:/);
      expect(
        await shell(
          'grep -rlE "hosted-clusters-(sandbox|launcher)" dist || true',
          root,
        ),
      ).toBe('');
    },
  );

  it('of the CLI has a README, the licences and no dependency', async () => {
    const { manifest, files } = await unpack('hosted-clusters-cli');

    expect(manifest.dependencies).toBeUndefined();
    expect(files).toEqual(
      expect.arrayContaining([
        'README.md',
        'LICENSE',
        'dist/THIRD-PARTY-NOTICES.txt',
      ]),
    );
  });

  it('of the CLI diagnoses a file through npx, with no registry', async () => {
    writeFiles(scratch, {
      'good.txt': 'dns 4.20.8 True False False 2d\n',
      'bad.txt': 'dns 4.20.8 False False True 2d\n',
    });

    expect(
      JSON.parse(await npx('diagnose --guest good.txt --json')),
    ).toMatchObject({ status: 'healthy', operators: [{ name: 'dns' }] });
    expect(await npx('diagnose --guest bad.txt || echo "exit $?"')).toMatch(
      /dns[^]*exit 1\n$/,
    );
  });
});
