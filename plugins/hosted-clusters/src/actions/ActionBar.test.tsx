import { fireEvent, screen, waitFor, within } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { fakeApi, refusal, type FakeApi } from '../__testUtils__/fakeApi';
import {
  aCluster,
  anEntity,
  anOverview,
  minutesFromNow,
} from '../__testUtils__/samples';
import { show } from '../__testUtils__/show';
import { fill, press } from '../__testUtils__/user';
import { ClusterView } from '../cluster/ClusterView';

const writeText = jest.fn();
Object.assign(window.navigator, { clipboard: { writeText } });

let api: FakeApi;
beforeEach(() => {
  api = fakeApi();
});

function open(changes?: Parameters<typeof anOverview>[0]) {
  if (changes) {
    api.getOverview.mockResolvedValue(anOverview(changes));
  }
  return show(<ClusterView id="shop" />, api, {
    entities: ['team-a', 'team-b', 'web'].map(name => anEntity('Group', name)),
  });
}

const dialog = () => within(screen.getByRole('dialog'));
const submit = () => document.querySelector('[type=submit]')!;

it('disables what the user may not do, and says why', async () => {
  await open({
    actions: {
      delete: { allowed: false, reason: 'The cluster is protected.' },
    },
  });
  const button = await screen.findByRole('button', { name: 'Delete' });
  expect(button).toBeDisabled();
  expect(button).toHaveAccessibleDescription(
    'Delete: The cluster is protected.',
  );
});

it('names a group in a reason as people do', async () => {
  const reason = 'Only members of group:default/web may.';
  await open({ actions: { delete: { allowed: false, reason } } });
  expect(
    await screen.findByText('Delete: Only members of web may.'),
  ).toBeVisible();
});

it('deletes only once the name is typed, and spares a namesake', async () => {
  await open();
  await press('Delete');
  await fill(/to confirm/, 'sho');
  await userEvent.keyboard('{Enter}');
  expect(api.deleteCluster).not.toHaveBeenCalled();
  await userEvent.keyboard('p{Enter}');
  expect(await screen.findByText('The teardown has begun.')).toBeVisible();
  expect(api.deleteCluster).toHaveBeenCalledWith('shop', { uid: 'uid-1' });
});

it.each([
  ['Extend', {}, { lifetime: '1d' }],
  ['Upgrade', {}, { version: '4.20.8' }],
  ['Upgrade', { arch: 'amd64, arm64' }, { version: '4.20.8' }],
  ['Scale', {}, { workers: '2' }],
  [
    'Scale',
    { autoscaling: { min: 1, max: 3 } },
    { workers: { min: '1', max: '3' } },
  ],
  ['Sleep', {}, { sleeping: true }],
  ['Wake', { sleeping: true }, { sleeping: false }],
  ['Protect', {}, { protected: true }],
  ['Unprotect', { protected: true }, { protected: false }],
])('%s on %j proposes %j', async (action, cluster, change) => {
  await open({ cluster });
  await userEvent.click(await screen.findByText(action));
  await waitFor(() =>
    expect(api.preflightChange).toHaveBeenLastCalledWith(
      'shop',
      change,
      expect.anything(),
    ),
  );
  await userEvent.click(submit());
  await waitFor(() =>
    expect(api.updateCluster).toHaveBeenCalledWith('shop', change, {
      uid: 'uid-1',
    }),
  );
});

it.each([
  ['Extend', {}, 60, true],
  ['Extend', {}, 24 * 60, false],
  ['Unprotect', { protected: true, expiresAt: minutesFromNow(-60) }, 60, false],
])(
  '%s on %j shows the date %i minutes ahead',
  async (action, cluster, minutes, sooner) => {
    const expiresAt = minutesFromNow(minutes);
    api.preflightChange.mockResolvedValue({
      ok: true,
      findings: [],
      expiresAt,
    });
    await open({ cluster });
    await press(action);
    const date = new Date(expiresAt).toLocaleString('en', {
      dateStyle: 'medium',
      timeStyle: 'short',
    });
    const said = await dialog().findByText(/will then expire/);
    expect(said.textContent).toContain(date);
    expect(said.textContent.includes('sooner')).toBe(sooner);
  },
);

describe('Enter before the check has answered', () => {
  const DAY = 24 * 60;

  async function extendBy(lifetime: string, findings: object[] = []) {
    api.preflightChange.mockImplementation(async (_, change) => ({
      findings: change.lifetime === lifetime ? findings : [],
      expiresAt: minutesFromNow(parseInt(change.lifetime, 10) * DAY),
    }));
    await open({ cluster: { expiresAt: minutesFromNow(5 * DAY) } });
    await press('Extend');
    await dialog().findByText(/will then expire/);
    await fill('Lifetime from now', lifetime);
  }

  it('is not beside the date of an earlier input, and sends what is harmless', async () => {
    await extendBy('6d');
    expect(dialog().queryByText(/will then expire/)).toBeNull();
    await userEvent.keyboard('{Enter}');
    await screen.findByText(/The cluster now expires/);
  });

  it.each([
    ['2d', [], /sooner/],
    ['6d', [{ severity: 'warning', field: '', message: 'Mind.' }], /Mind/],
  ])('sends %s only after its warning', async (lifetime, findings, warning) => {
    await extendBy(lifetime, findings);
    await userEvent.keyboard('{Enter}');
    expect(await screen.findByText(warning)).toBeVisible();
    expect(api.updateCluster).not.toHaveBeenCalled();

    await userEvent.keyboard('{Enter}');
    await screen.findByText(/The cluster now expires/);
    expect(api.updateCluster.mock.lastCall[1]).toEqual({ lifetime });
  });

  it('does not end a protection before the expiry is shown', async () => {
    const expiresAt = minutesFromNow(60);
    api.preflightChange.mockResolvedValue({ findings: [], expiresAt });
    await open({ cluster: { protected: true, expiresAt } });
    fireEvent.click(await screen.findByText('Unprotect'));
    fireEvent.click(submit());
    expect(await screen.findByText(/will then expire/)).toBeVisible();
    expect(api.updateCluster).not.toHaveBeenCalled();
  });
});

it('does not report a change that changes nothing as made', async () => {
  const message = 'This changes nothing: it has 2 workers.';
  api.preflightChange.mockResolvedValue({
    ok: true,
    findings: [{ severity: 'info', field: '', message }],
  });
  await open();
  await press('Scale');
  await userEvent.keyboard('{Enter}');
  await dialog().findByText(message);
  await waitFor(() => expect(submit()).toBeDisabled());
  expect(api.updateCluster).not.toHaveBeenCalled();
});

it('says that the date of a protected cluster applies only once the protection ends', async () => {
  const cluster = { protected: true, expiresAt: minutesFromNow(-60) };
  const expiresAt = minutesFromNow(8 * 60);
  api.updateCluster.mockResolvedValue(aCluster({ ...cluster, expiresAt }));
  await open({ cluster });
  await press('Extend');
  const proviso = /only once the protection ends/;
  expect(dialog().getByText(proviso)).toBeVisible();
  await userEvent.click(submit());
  await waitFor(() => expect(screen.queryByRole('dialog')).toBeNull());
  expect(screen.getByText(proviso)).toBeVisible();
});

it('says that the workers of several pools are one total', async () => {
  const nodePools = ['x86', 'arm'].map(name => ({
    name,
    status: 'healthy',
    desired: 2,
    ready: 2,
  }));
  await open({ cluster: { workers: 4 }, health: { nodePools } });
  await press('Scale');
  expect(
    dialog().getByText(/total of these node pools: x86 has 2, arm has 2/),
  ).toBeVisible();
  expect(dialog().getByRole('textbox')).toHaveValue('4');
});

it('shows the plan of a scaling, and which pools go on autoscaling', async () => {
  const detail = 'Pool shop goes from 1 worker to 2 workers.';
  api.preflightChange.mockResolvedValue({
    findings: [],
    changes: [{ setting: 'workers', detail, replacesWorkers: false }],
  });
  const autoscaling = { min: 1, max: 2 };
  await open({
    cluster: {
      choices: { workers: { min: 2, max: 3 } },
      pools: { batch: { nodePool: 'shop-batch', workers: 1, autoscaling } },
    },
    health: {
      nodePools: ['shop', 'shop-batch'].map(name => ({
        name,
        status: 'healthy',
        desired: 1,
        ready: 1,
      })),
    },
  });
  await press('Scale');
  await press('Autoscale', 'switch');
  expect(await dialog().findByText(detail)).toBeVisible();
  expect(
    dialog().getByText(/shop-batch has 1 and keeps autoscaling from 1 to 2/),
  ).toBeVisible();
});

it('refuses zero workers, and points to Sleep', async () => {
  await open();
  await press('Scale');
  await fill('Workers', '0');
  expect(dialog().getByRole('textbox')).toHaveAccessibleDescription(/sleep/i);
  expect(submit()).toBeDisabled();
});

it.each([
  ['4.19.99', '4.19.99'],
  ['a digest', undefined],
])(
  'withdraws or replaces an upgrade to %s that has not begun',
  async (_, desiredVersion) => {
    api.updateCluster.mockResolvedValue(
      aCluster({ desiredVersion: '4.19.20' }),
    );
    await open({ cluster: { desiredVersion } });
    await press('Upgrade');
    expect(dialog().getByText(/Until it begins/)).toBeVisible();
    await press('4.20.8');
    expect(submit()).toHaveTextContent('Upgrade');
    await press('Stay on 4.19.20');
    await press('Withdraw the upgrade');
    expect(await screen.findByText(/The upgrade is withdrawn/)).toBeVisible();
    expect(api.updateCluster.mock.lastCall[1]).toEqual({ version: '4.19.20' });
  },
);

it("offers the catalog's other groups, and leaves a revocation that will soon be over to the tab's notice", async () => {
  api.updateCluster.mockResolvedValue(
    aCluster({ owner: 'group:default/web', revocationPending: true }),
  );
  await open();
  await press('Transfer');
  await dialog().findByRole('button', { name: 'team-b' });
  expect(dialog().queryByRole('button', { name: 'team-a' })).toBeNull();
  await press('web');
  await userEvent.click(submit());
  expect(await screen.findByText(/belongs to web/)).not.toHaveTextContent(
    'may still work',
  );
});

it('sets a sleep schedule, and says it in words first', async () => {
  await open();
  await press('More cluster actions');
  await press('Sleep schedule', 'menuitem');
  await fill('Sleep at', '30 18 * * 1-5');
  await fill('Time zone', 'Asia/Tokyo');
  expect(dialog().getByText('At 18:30, Monday through Friday')).toBeVisible();
  await userEvent.click(submit());
  await screen.findByText('The sleep schedule is set.');
  expect(api.updateCluster.mock.lastCall[1]).toEqual({
    sleepSchedule: {
      sleep: '30 18 * * 1-5',
      wake: '0 7 * * 1-5',
      timeZone: 'Asia/Tokyo',
    },
  });
});

it('removes a sleep schedule, also where sleep is refused', async () => {
  const sleepSchedule = {
    sleep: '0 19 * * *',
    wake: '0 7 * * 1-5',
    timeZone: 'UTC',
  };
  await open({
    cluster: { sleepSchedule },
    actions: { sleep: { allowed: false, reason: 'Not on Agent.' } },
  });
  expect(await screen.findByText(/Sleeps at 19:00/)).toHaveTextContent(
    'wakes at 07:00, Monday through Friday (UTC)',
  );
  await press('More cluster actions');
  await press('Sleep schedule', 'menuitem');
  await press('Sleep on a schedule', 'switch');
  await press('Remove the schedule');
  await screen.findByText('The sleep schedule is removed.');
  expect(api.updateCluster.mock.lastCall[1]).toEqual({ sleepSchedule: null });
});

it('can be left while its request hangs, and tells the outcome later', async () => {
  let answer;
  api.revokeKubeconfigs.mockReturnValue(
    new Promise(resolve => (answer = resolve)),
  );
  await open();
  await press('More cluster actions');
  await press('Revoke kubeconfigs', 'menuitem');
  await userEvent.click(submit());
  await userEvent.keyboard('{Escape}');
  expect(await screen.findByText(/may still be carried out/)).toBeVisible();
  await press('Scale');
  answer({ revoked: 1 });
  await screen.findByText('Every kubeconfig is revoked.');
  expect(screen.getByRole('dialog')).toHaveTextContent('Scale: shop');
});

it('says in words that the backend did not answer', async () => {
  api.updateCluster.mockRejectedValue(new TypeError('Failed to fetch'));
  await open();
  await press('Protect');
  await userEvent.click(submit());
  expect(await dialog().findByRole('alert')).toHaveTextContent(
    'backend did not answer',
  );
});

it.each([
  ['hosted', 'menuitem'],
  ['hub', 'button'],
])('saves the support bundle of a %s cluster', async (kind, role) => {
  const bundle = new Blob(['bundle']);
  api.getSupportBundle.mockResolvedValue(bundle);
  URL.createObjectURL = jest.fn(() => '#saved');
  await open({ cluster: { kind } });
  if (role === 'menuitem') {
    await press('More cluster actions');
  }
  await press('Download support bundle', role);
  await screen.findByText(/Downloaded shop-support-bundle\.tar\.gz/);
  expect(URL.createObjectURL.mock.lastCall[0].size).toBe(bundle.size);
});

it('shows a finding beside its input before anything is sent', async () => {
  api.preflightChange.mockResolvedValue({
    findings: [
      { severity: 'error', field: 'owner', message: 'No such group.' },
    ],
  });
  await open();
  await press('Transfer');
  await fill('New owner', 'nobody');
  await screen.findByText('No such group.');
  expect(dialog().getByRole('textbox')).toHaveAccessibleDescription(
    /No such group/,
  );
  expect(submit()).toBeDisabled();
});

it('keeps what was typed when the backend refuses', async () => {
  api.updateCluster.mockRejectedValue(refusal(403, 'Over quota.'));
  await open();
  await press('Scale');
  await fill('Workers', '5');
  await userEvent.keyboard('{Enter}');
  expect(await dialog().findByRole('alert')).toHaveTextContent('Over quota.');
  expect(dialog().getByRole('textbox')).toHaveValue('5');
});

it('shows the login command when the clipboard is closed', async () => {
  writeText.mockRejectedValueOnce(new Error());
  await open();
  await press('Copy login command');
  expect(
    await screen.findByText(/'kind: Config' > "\$KUBECONFIG"/),
  ).toBeVisible();
});

it('says why a kubeconfig was not issued', async () => {
  api.issueKubeconfig.mockRejectedValue(refusal(503, 'The guest is down.'));
  await open();
  await press('Download kubeconfig');
  expect(await screen.findByRole('alert')).toHaveTextContent(
    'The guest is down.',
  );
});

it.each([
  ['Revoke kubeconfigs', 'revokeKubeconfigs', 'Every kubeconfig is revoked.'],
  ['Reveal kubeadmin password', 'revealKubeadminPassword', 'open-sesame'],
] as const)('%s asks first', async (action, call, said) => {
  await open();
  await press('More cluster actions');
  await press(action, 'menuitem');
  expect(api[call]).not.toHaveBeenCalled();
  await userEvent.click(submit());
  expect(await screen.findByText(said)).toBeVisible();
});

it('offers the finalizers that hold a teardown, the least harmful first, with what each may leave', async () => {
  api.listFinalizers.mockResolvedValue({
    items: [
      {
        finalizer: 'machine.cluster.x-k8s.io',
        kind: 'Machine',
        objects: ['shop-1'],
        mayLeak: 'A VM may be left.',
      },
      {
        finalizer: 'hypershift.openshift.io/finalizer',
        kind: 'HostedCluster',
        objects: ['shop'],
        mayLeak: 'All may be left.',
      },
    ],
  });
  api.forceFinalizer.mockResolvedValue({ removed: true });
  await open();
  await press('More cluster actions');
  await press('Force a finalizer', 'menuitem');
  expect(await dialog().findByRole('alert')).toHaveTextContent(
    'A VM may be left.',
  );
  await press(/hypershift/);
  expect(dialog().getByRole('alert')).toHaveTextContent('All may be left.');
  await userEvent.click(submit());
  await screen.findByText(/The finalizer is removed/);
  expect(api.forceFinalizer.mock.calls).toEqual([
    [
      'shop',
      {
        finalizer: 'hypershift.openshift.io/finalizer',
        kind: 'HostedCluster',
        confirm: true,
      },
    ],
  ]);
});
