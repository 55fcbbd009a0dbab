import { act, screen, waitFor } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { parseClusterChange } from 'backstage-plugin-hosted-clusters-common/internal';
import { fakeApi, refusal, type FakeApi } from '../__testUtils__/fakeApi';
import {
  aCluster,
  anOverview,
  aPage,
  aProfile,
} from '../__testUtils__/samples';
import { show } from '../__testUtils__/show';
import { TemplateForm } from '../__testUtils__/TemplateForm';
import { fill, press } from '../__testUtils__/user';
import { TYPING_PAUSE_MS } from '../live/useAnswer';
import { formFields } from './formFields';

const onCreate = jest.fn();
let api: FakeApi;
beforeEach(() => {
  api = fakeApi();
  onCreate.mockReset();
});

const open = (fields: Record<string, string>, required: string[]) =>
  show(
    <TemplateForm
      fields={fields}
      required={required}
      extensions={Object.values(formFields)}
      onCreate={onCreate}
    />,
    api,
  );
const error = (field: string, message: string) => ({
  severity: 'error',
  field,
  message,
});
const input = (name: string) => screen.getByRole('textbox', { name });

async function submit() {
  await press('Review');
  await press('Create');
  return onCreate.mock.calls[0];
}

describe('a form that creates', () => {
  async function openAndName() {
    await open(
      {
        name: 'Name',
        owner: 'Owner',
        profile: 'Profile',
        version: 'Setting',
        arch: 'Setting',
        workers: 'Setting',
        pullSecret: 'PullSecret',
        proxy: 'Setting',
      },
      ['name', 'owner', 'profile'],
    );
    await screen.findByText('Quota left: 3 of 5 clusters.');
    await screen.findByRole('radio', { checked: true });
    await fill(/^Name/, 'new');
  }

  it('needs only a name from a user with one group, and checks once for all fields', async () => {
    await openAndName();
    const request = { name: 'new', owner: 'team-a', profile: 'dev' };
    await waitFor(() =>
      expect(api.preflight).toHaveBeenLastCalledWith(request),
    );
    expect(api.preflight.mock.calls.filter(([{ name }]) => name)).toHaveLength(
      1,
    );
    expect(screen.getByLabelText('HTTP proxy')).not.toBeVisible();
    expect(await submit()).toEqual([request, {}]);
  });

  it('offers what the profile gives, and hides what it fixes', async () => {
    await openAndName();
    expect(
      screen.getByRole('radio', { name: 'dev' }),
    ).toHaveAccessibleDescription(/KubeVirt.*4\.20\.8.*2 workers.*8h/);
    expect(await screen.findByText('At most 6.')).toBeVisible();
    expect(await screen.findByText('arm64')).toBeVisible();
    await press('4.19.20');
    expect(screen.queryByText('arm64')).toBeNull();

    await press('fixed', 'radio');
    expect(screen.queryByLabelText('Workers')).toBeNull();
    expect(input('Version')).toHaveValue('4.19.20');
  });

  it('shows findings beside their fields, and goes on only when they are mended', async () => {
    api.preflight.mockImplementation(async ({ name }) => ({
      findings:
        name === 'new'
          ? [
              error('name', 'The name is taken.'),
              error('proxy.noProxy', 'Add the hub.'),
            ]
          : [],
    }));
    await openAndName();
    expect(await screen.findByText('Add the hub.')).toBeVisible();
    expect(input('Name')).toHaveAccessibleDescription(/The name is taken/);
    expect(input('No proxy for')).toBeInvalid();

    for (let attempt = 0; attempt < 2; attempt++) {
      await press('Review');
      await screen.findByText("'Name' The name is taken.");
      await waitFor(() => expect(input('Name')).toHaveFocus());
    }
    await fill(/^Name/, 'newer');
    expect((await submit())[0].name).toBe('newer');
  });

  it('leaves a field that was cleared out of the review', async () => {
    await openAndName();
    await fill('Workers', '3');
    await userEvent.clear(input('Workers'));
    await press('Review');
    const review = await screen.findByRole('table');
    expect(review).toHaveTextContent('Profile');
    expect(review).not.toHaveTextContent('Workers');
  });

  it('is held up by an error in a default that nobody typed', async () => {
    api.preflight.mockResolvedValue({
      findings: [error('workers', 'No host is free.')],
    });
    await openAndName();
    await press('Review');
    expect(await screen.findByText("'Profile' No host is free.")).toBeVisible();
  });

  it('warns when the check fails, and leaves the verdict to the task', async () => {
    api.preflight.mockRejectedValue(refusal(503, 'Hub east is down.'));
    await openAndName();
    await screen.findByText('This could not be checked: Hub east is down.');
    expect((await submit())[0].name).toBe('new');
  });

  it('keeps the pull secret and proxy credentials out of the values', async () => {
    await openAndName();
    await fill('Pull secret JSON', '{"auths":{}}');
    await fill('HTTP proxy', 'http://me:s3cret@proxy:3128');
    await userEvent.tab();
    expect(screen.getByLabelText('HTTP proxy')).toHaveValue(
      'http://***@proxy:3128',
    );
    const [values, secrets] = await submit();
    expect(values).toMatchObject({
      pullSecret: '***',
      proxy: { httpProxy: 'http://***@proxy:3128' },
    });
    expect(secrets).toEqual({
      pullSecret: '{"auths":{}}',
      httpProxyUrl: 'http://me:s3cret@proxy:3128',
    });
    expect(api.preflight.mock.lastCall[0]).toMatchObject({
      pullSecret: '{"auths":{}}',
      proxy: { httpProxy: 'http://me:s3cret@proxy:3128' },
    });
  });

  it('refuses a proxy password with no user, even when the check fails', async () => {
    api.preflight.mockRejectedValue(refusal(503, 'Hub east is down.'));
    await openAndName();
    await fill('Proxy password', 's3cret');
    await press('Review');
    await screen.findByText(/^'Proxy' Give the user/);
    expect(api.preflight.mock.lastCall[0].proxy).toEqual({
      password: 's3cret',
    });

    await fill('Proxy user', 'jane');
    const [values, secrets] = await submit();
    expect([values.proxy, secrets]).toEqual([
      { username: 'jane' },
      { proxyPassword: 's3cret' },
    ]);
  });

  it('shows no error about a value that has been edited since the check', async () => {
    api.preflight.mockImplementation(({ name }) =>
      name === 'new'
        ? Promise.resolve({ findings: [error('name', 'The name is taken.')] })
        : new Promise(() => {}),
    );
    await open({ name: 'Name' }, ['name']);
    await fill(/^Name/, 'new');
    await screen.findByText('The name is taken.');
    await userEvent.type(input('Name'), 'er');
    expect(screen.queryByText('The name is taken.')).toBeNull();
  });

  it('preselects a profile that the owner may use, until the user chooses', async () => {
    api.listProfiles.mockResolvedValue({
      items: [
        aProfile({ name: 'theirs', allowedOwners: ['group:default/team-b'] }),
        aProfile({ name: 'open' }),
      ],
    });
    const checked = name => screen.findByRole('radio', { name, checked: true });
    await openAndName();
    await checked('open');
    await fill(/^Owner/, 'team-b');
    await checked('theirs');
    await press('open', 'radio');
    await fill(/^Owner/, 'Team-B');
    expect((await submit())[0].profile).toBe('open');
  });
});

it("adds pools to a new cluster, and declines its profile's schedule", async () => {
  const sleepSchedule = {
    sleep: '0 19 * * *',
    wake: '0 7 * * *',
    timeZone: 'UTC',
  };
  api.listProfiles.mockResolvedValue({
    items: [
      aProfile({
        allowedFields: ['pools', 'sleepSchedule'],
        defaults: { arch: 'amd64', workers: 2, sleepSchedule },
        poolTypes: [{ name: 'gpu', nodeLabels: {}, taints: [], limits: {} }],
      }),
    ],
  });
  await open(
    { profile: 'Profile', pools: 'Setting', sleepSchedule: 'Setting' },
    ['profile'],
  );
  await screen.findByText(/By its profile, it sleeps at “0 19/);
  await press('Do without a schedule', 'checkbox');
  await userEvent.click(screen.getByText('More node pools'));
  await press('Add a pool');
  await press('gpu');
  await fill('Pool’s workers', '2');
  expect((await submit())[0]).toEqual({
    profile: 'dev',
    pools: { gpu: { type: 'gpu', workers: '2' } },
    sleepSchedule: 'none',
  });
});

describe('a form that deletes', () => {
  const openDelete = () =>
    open({ cluster: 'Picker', confirm: 'Confirm' }, ['cluster', 'confirm']);

  it("offers the user's own clusters, and wants the name again", async () => {
    await openDelete();
    await press(/^shop/);
    expect(api.listClusters.mock.lastCall[0]).toMatchObject({
      mine: true,
      kind: ['hosted'],
    });
    await fill(/^Confirm/, 'other');
    await screen.findByText(/This is not “shop”/);
    await fill(/^Confirm/, 'shop');
    expect((await submit())[0]).toEqual({ cluster: 'shop', confirm: 'shop' });
  });

  it('says why a cluster cannot be deleted', async () => {
    api.getOverview.mockResolvedValue(
      anOverview({
        actions: { delete: { allowed: false, reason: 'It is protected.' } },
      }),
    );
    await openDelete();
    await fill(/^Cluster/, 'shop');
    await fill(/^Confirm/, 'shop');
    await press('Review');
    expect(await screen.findByText("'Cluster' It is protected.")).toBeVisible();
  });
});

it('checks a change against the cluster that was picked', async () => {
  api.preflightChange.mockImplementation(async (_, { workers }) => ({
    findings: workers ? [error('workers', 'Too many.')] : [],
  }));
  await open({ cluster: 'Picker', workers: 'Setting' }, ['cluster']);
  await press(/^shop/);
  await fill('Workers', '9');
  await screen.findByText('Too many.');
  expect(input('Workers')).toBeInvalid();
  expect(screen.getByText('At most 6.')).toBeVisible();
});

it('offers a picked cluster no older version, and asks for a change only when the form is submitted', async () => {
  api.getOverview.mockResolvedValue(
    anOverview({ cluster: { version: '4.20.8' } }),
  );
  api.preflightChange.mockResolvedValue({
    findings: [error('', 'There is nothing to change.')],
  });
  await open({ cluster: 'Picker', version: 'Setting' }, ['cluster']);
  await press(/^shop/);
  await waitFor(() =>
    expect(input('Version')).toHaveAttribute('placeholder', '4.20.8'),
  );
  expect(screen.queryByText('4.19.20')).toBeNull();
  expect(screen.queryByText(/nothing to change/)).toBeNull();
  await press('Review');
  await screen.findByText("'Cluster' There is nothing to change.");
  expect(
    screen.getByRole('textbox', { name: /^Cluster/ }),
  ).toHaveAccessibleDescription(/nothing to change/);
});

describe('a form that changes a cluster', () => {
  const SCHEDULE = {
    sleep: '0 19 * * *',
    wake: '0 7 * * *',
    timeZone: 'Europe/Berlin',
  };

  async function openAndPick() {
    api.getOverview.mockResolvedValue(
      anOverview({ cluster: { sleepSchedule: SCHEDULE } }),
    );
    await open(
      { cluster: 'Picker', sleeping: 'Setting', sleepSchedule: 'Setting' },
      ['cluster'],
    );
    await press(/^shop/);
    await screen.findByText(/Now it sleeps at “0 19 \* \* \*”.*Europe\/Berlin/);
  }

  it("shows a schedule's error on its part, and keeps the other parts", async () => {
    api.preflightChange.mockImplementation(async (_, { sleepSchedule }) => ({
      findings:
        sleepSchedule?.wake === '7'
          ? [error('sleepSchedule.wake', 'Not cron.')]
          : [],
    }));
    await openAndPick();
    await fill('Wake at', '7');
    await press('Review');
    await screen.findByText("'Sleep Schedule' Not cron.");
    expect(input('Wake at')).toHaveAccessibleDescription(/Not cron/);
    expect(screen.getByRole('textbox', { name: /^Cluster/ })).toBeValid();

    await fill('Wake at', '0 8 * * *');
    expect((await submit())[0].sleepSchedule).toEqual({
      ...SCHEDULE,
      wake: '0 8 * * *',
    });
  });

  it('is not checked as a new cluster before one is picked', async () => {
    await open({ cluster: 'Picker', owner: 'Setting' }, ['cluster']);
    await screen.findByRole('button', { name: /^shop/ });
    await fill('New owner', 'team-b');
    await press('Review');
    await screen.findByText('Fill this in.');
    await act(() => new Promise(done => setTimeout(done, TYPING_PAUSE_MS)));
    expect(api.preflight).not.toHaveBeenCalled();
  });

  it('keeps a secret out of its values, and replaces workers only with consent', async () => {
    api.getOverview.mockResolvedValue(
      anOverview({ cluster: { pools: { gpu: { workers: 1 } } } }),
    );
    api.preflightChange.mockImplementation(async (_, { pullSecret }) => ({
      findings: [],
      changes: pullSecret
        ? [
            {
              setting: 'pullSecret',
              detail: 'It is replaced.',
              replacesWorkers: true,
            },
          ]
        : [],
    }));
    await open(
      {
        cluster: 'Picker',
        pools: 'Setting',
        pullSecret: 'PullSecret',
        replaceWorkers: 'Setting',
      },
      ['cluster'],
    );
    await press(/^shop/);
    await userEvent.click(await screen.findByText('Remove pool gpu'));
    await fill('Pull secret JSON', '{"auths":{}}');
    await press('Review');
    await screen.findByText(/^'Cluster' This replaces workers/);
    expect(screen.getByText('It is replaced.')).toBeVisible();
    expect(api.preflightChange.mock.lastCall[1].pullSecret).toBe(
      '{"auths":{}}',
    );

    await press('Replace the workers', 'checkbox');
    expect(await submit()).toEqual([
      {
        cluster: 'shop',
        pools: { gpu: 'none' },
        pullSecret: '***',
        replaceWorkers: true,
      },
      { pullSecret: '{"auths":{}}' },
    ]);
  });

  it.each([undefined, { extra: { workers: '1' } }])(
    "forgets the edits of a cluster's pools when another is picked, and keeps the new pools %j",
    async added => {
      const pools = { train: { workers: 1 }, gpu: { workers: 1 } };
      api.listClusters.mockResolvedValue(
        aPage([aCluster(), aCluster({ id: 'blog' })]),
      );
      api.getOverview.mockImplementation(async id =>
        anOverview({ cluster: id === 'shop' ? { pools } : { id } }),
      );
      await open({ cluster: 'Picker', pools: 'Setting' }, ['cluster']);
      await press(/^shop/);
      await fill('Pool train', '3');
      await userEvent.click(screen.getByText('Remove pool gpu'));
      if (added) {
        await userEvent.click(screen.getByText('Add a pool'));
        await fill('Pool name', 'extra');
      }
      await press(/^blog/);
      await waitFor(() =>
        expect(screen.queryByLabelText('Pool train')).toBeNull(),
      );
      expect((await submit())[0]).toEqual({
        cluster: 'blog',
        pools: added,
      });
    },
  );

  describe('with a choice of two', () => {
    beforeEach(() => {
      const pools = { gpu: { nodePool: 'shop-gpu', workers: 2 } };
      api.listClusters.mockResolvedValue(
        aPage([aCluster(), aCluster({ id: 'blog' })]),
      );
      api.getOverview.mockImplementation(async id =>
        anOverview({ cluster: id === 'shop' ? { pools } : { id, name: id } }),
      );
    });
    const lastChange = () => api.preflightChange.mock.lastCall?.[1];

    it('takes no new pool for a change to one that exists, whenever the cluster was picked', async () => {
      await open({ cluster: 'Picker', pools: 'Setting' }, ['cluster']);
      await press(/^blog/);
      await userEvent.click(await screen.findByText('Add a pool'));
      await fill('Pool name', 'gpu');
      await waitFor(() =>
        expect(lastChange()).toEqual({ pools: { gpu: { workers: '1' } } }),
      );

      await press(/^shop/);
      for (const name of ['gpu', 'shop', 'shop-gpu']) {
        if (name !== 'gpu') {
          await fill('Pool name', name);
        }
        await waitFor(() =>
          expect(parseClusterChange(lastChange()).findings).toContainEqual(
            expect.objectContaining({
              message: expect.stringContaining(
                `"${name} (taken)" cannot name a pool`,
              ),
            }),
          ),
        );
      }
    });

    it("asks again before it replaces the other's workers", async () => {
      api.preflightChange.mockResolvedValue({
        findings: [],
        changes: [{ setting: 'cores', detail: 'More.', replacesWorkers: true }],
      });
      await open({ cluster: 'Picker', replaceWorkers: 'Setting' }, ['cluster']);
      await press(/^shop/);
      await press('Replace the workers', 'checkbox');
      await press(/^blog/);
      await press('Review');
      await screen.findByText(/^'Cluster' This replaces workers/);
      expect(
        await screen.findByRole('checkbox', { name: 'Replace the workers' }),
      ).not.toBeChecked();
    });
  });

  it('removes a schedule', async () => {
    await openAndPick();
    await press('Remove the schedule', 'checkbox');
    expect((await submit())[0]).toEqual({
      cluster: 'shop',
      sleepSchedule: 'none',
    });
  });

  it('refuses a change that changes nothing', async () => {
    api.preflightChange.mockResolvedValue({
      findings: [
        { severity: 'info', field: '', message: 'This changes nothing.' },
      ],
    });
    await openAndPick();
    await press('no');
    await press('Review');
    expect(
      await screen.findByText("'Cluster' This changes nothing."),
    ).toBeVisible();
  });
});
