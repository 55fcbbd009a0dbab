import fs from 'node:fs';
import { join } from 'node:path';
import { startNamedCertificateServer } from 'hosted-clusters-sandbox';
import { scratch } from '../__testUtils__/scratch';
import { usePretendPortal } from './__testUtils__/usePretendPortal';
import { portalsMeantBy } from './portalsMeantBy';

jest.setTimeout(60_000);
const portal = usePretendPortal(scratch());
const failure = (code, text) => ({
  code,
  stdout: '',
  stderr: expect.stringContaining(text),
});
const modes = () =>
  fs
    .readdirSync(portal.home, { recursive: true })
    .map(name => fs.statSync(join(portal.home, name)).mode.toString(8));

it('finds the portal from any of its pages, prints no token, and keeps all for the user alone', async () => {
  const page = `${portal.url.replace('http://', '')}/catalog/default?tab=1`;
  const { json, stdout, stderr } = await portal.cli(
    `login ${page} --no-browser --json`,
  );
  await portal.credential();

  expect(json()).toMatchObject({
    url: portal.url,
    subject: 'user:default/jane',
  });
  expect(stdout + stderr).not.toMatch(/(access|refresh)-\d/);
  expect(new Set(modes())).toEqual(new Set(['40700', '100600']));
});

it('names the setting that a portal lacks', async () => {
  portal.allowsLogin = false;
  expect(await portal.login()).toMatchObject(
    failure(3, 'auth.clientIdMetadataDocuments.enabled: true'),
  );

  Object.assign(portal, { allowsLogin: true, refreshes: false, expiresIn: 1 });
  const setting = 'auth.experimentalRefreshToken.enabled: true';
  expect(await portal.login()).toMatchObject(failure(0, setting));
  expect(await portal.credential()).toMatchObject(failure(3, setting));
});

it('says how to sign in when the user has not', async () => {
  expect(await portal.cli('use shop')).toMatchObject(
    failure(3, 'hosted-clusters login URL'),
  );
});

it('refreshes once for several commands at a time', async () => {
  portal.expiresIn = 1;
  await portal.login();
  portal.expiresIn = 3600;

  const results = await Promise.all([1, 2, 3].map(() => portal.credential()));

  expect(results.map(({ code }) => code)).toEqual([0, 0, 0]);
  expect(portal.callers.slice(1)).toEqual(Array(3).fill(portal.accessToken));
});

it('refreshes a token that the portal refuses, and asks for a new sign-in when that fails too', async () => {
  portal.clusterTokenMs = 0;
  await portal.login();
  portal.accessToken = 'replaced';
  expect((await portal.credential()).code).toBe(0);

  portal.accessToken = portal.refreshToken = 'replaced';
  expect(await portal.credential()).toMatchObject(
    failure(3, `another machine. Run: hosted-clusters login ${portal.url}`),
  );
});

it.each([302, 403])(
  "takes a gateway's %i neither for an ended sign-in nor for a wrong address",
  async status => {
    portal.expiresIn = 1;
    await portal.login();

    portal.gateway = status;
    const barred = failure(4, `answered with status ${status}`);
    expect(await portal.credential()).toMatchObject(barred);
    expect(await portal.login()).toMatchObject(barred);

    portal.gateway = undefined;
    expect((await portal.credential()).code).toBe(0);
  },
);

it('says how to trust a private certificate authority', async () => {
  const server = await startNamedCertificateServer();
  expect(
    await portal.cli(`login ${server.url}`).finally(server.stop),
  ).toMatchObject(failure(4, 'Set NODE_EXTRA_CA_CERTS'));
});

it('looks for a portal under each path above a page', () => {
  expect(portalsMeantBy('Example.com:443/portal/catalog/?tab=1')).toEqual([
    'https://example.com/portal/catalog',
    'https://example.com/portal',
    'https://example.com',
  ]);
});

it('uses BACKSTAGE_TOKEN for the portal in BACKSTAGE_URL, and for no other', async () => {
  await portal.login();
  for (const BACKSTAGE_URL of [portal.url, 'https://other.example.com']) {
    await portal.credential({ BACKSTAGE_URL, BACKSTAGE_TOKEN: 'pipeline' });
  }
  expect(portal.callers.slice(1)).toEqual(['pipeline', portal.accessToken]);
});

it("has a logout revoke the sign-in, and forget the clusters' tokens", async () => {
  await portal.login();
  await portal.credential();

  expect((await portal.cli('logout')).code).toBe(0);

  expect(portal.revoked).toEqual([portal.refreshToken]);
  expect(await portal.credential()).toMatchObject(failure(3, 'not signed in'));
});

it.each([
  ['a page', url => `${url}/catalog`],
  ['a host', url => url.replace('http://', '')],
])('has a logout take the address of %s, as a login does', async (_, spell) => {
  const typed = spell(portal.url);
  await portal.cli(`login ${typed} --no-browser`);

  const { stderr } = await portal.cli(`logout ${typed}`);

  expect(stderr).toContain(`Signed out of ${portal.url}.`);
  expect(await portal.credential()).toMatchObject(failure(3, 'not signed in'));
});
