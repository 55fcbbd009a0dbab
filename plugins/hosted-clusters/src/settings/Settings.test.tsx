import { screen, waitFor, within } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { parseClusterChange } from 'backstage-plugin-hosted-clusters-common/internal';
import { fakeApi, refusal } from '../__testUtils__/fakeApi';
import {
  aFinding,
  anEntity,
  anOverview,
  aProfile,
} from '../__testUtils__/samples';
import { show } from '../__testUtils__/show';
import { fill, press } from '../__testUtils__/user';
import { ClusterView } from '../cluster/ClusterView';

const planOf = (replacesWorkers, more = {}) => ({
  ok: true,
  findings: [],
  changes: [{ setting: 'proxy', detail: 'It is done so.', replacesWorkers }],
  ...more,
});
const GPU = {
  name: 'gpu',
  nodeLabels: {},
  taints: [{ key: 'nvidia.com/gpu', effect: 'NoSchedule' }],
  limits: { workers: 2 },
};

const allowedFields = [
  'cores',
  'sshKey',
  'pullSecret',
  'proxy',
  'labels',
  'maintenanceWindow',
  'pools',
];

let api;
beforeEach(() => {
  api = fakeApi();
  api.listProfiles.mockResolvedValue({
    items: [
      aProfile({
        allowedFields,
        poolTypes: [GPU],
      }),
    ],
  });
  api.preflightChange.mockResolvedValue(planOf(false));
});

function open(changes = {}) {
  api.getOverview.mockResolvedValue(anOverview({ allowedFields, ...changes }));
  return show(<ClusterView id="shop" />, api, {
    entities: [anEntity('Group', 'web')],
  });
}

// Finding by role is slow on a whole tab.
const click = async label =>
  userEvent.click(await screen.findByLabelText(label));
const dialog = () => within(screen.getByRole('dialog'));
const submit = () => document.querySelector('[type=submit]');

async function apply() {
  await waitFor(() => expect(submit()).toBeEnabled());
  await userEvent.click(submit());
}

/** Applies the dialog's plan, and gives the change that was sent. */
async function applied() {
  await apply();
  await waitFor(() =>
    expect(api.updateCluster.mock.calls).toEqual([
      ['shop', expect.anything(), { uid: 'uid-1' }],
    ]),
  );
  return api.updateCluster.mock.lastCall[1];
}

describe('settings', () => {
  const cluster = {
    cores: 2,
    proxy: { httpsProxy: 'http://***@proxy:3128', noProxy: '.corp' },
    labels: { team: 'web', tier: 'test', site: 'east' },
    choices: { labels: { team: 'web', tier: 'test' }, registries: ['quay.io'] },
  };

  it('are shown, and those that the profile fixes cannot be changed', async () => {
    await open({ cluster });
    await screen.findByText('Its profile fixes: Admission.');
    expect(screen.getByText(/logins for quay.io/)).toBeVisible();
    expect(screen.getByText('team=web, tier=test, site=east')).toBeVisible();
    expect(screen.queryByLabelText('Change: Admission')).toBeNull();
  });

  it('are not applied before their plan is shown, and only what was edited is sent', async () => {
    let answer;
    api.preflightChange.mockReturnValue(
      new Promise(resolve => (answer = resolve)),
    );
    await open({ cluster });
    await click('Change: Proxy');
    await userEvent.clear(screen.getByLabelText('No proxy for'));
    await fill('HTTP proxy', 'proxy:80');
    await userEvent.keyboard('{Enter}');
    expect(submit()).toBeDisabled();

    answer(planOf(true));
    await screen.findByText('This replaces workers');
    expect(submit()).toHaveTextContent('Apply and replace workers');
    expect(await applied()).toEqual({
      proxy: { httpProxy: 'proxy:80', noProxy: null },
    });
  });

  it.each([
    ['Proxy user', 'Proxy password', /password is missing/],
    ['Proxy password', 'Proxy user', /Give the user/],
  ])('refuse a %s without a %s', async (typed, missing, message) => {
    const proxy = { httpsProxy: 'http://jane:secret@proxy:3128' };
    api.preflightChange.mockImplementation(async (_, change) =>
      planOf(true, {
        findings: parseClusterChange(change, { proxy }).findings,
      }),
    );
    await open({ cluster });
    await click('Change: Proxy');
    await userEvent.click(screen.getByText('Login and CA'));
    const input = screen.getByLabelText(missing);
    expect(input).toHaveAttribute('placeholder', 'Unchanged');
    await fill(typed, 'bob');
    await waitFor(() => expect(input).toHaveAccessibleDescription(message));
    expect(input).not.toHaveAttribute('placeholder');
    expect(submit()).toBeDisabled();

    await fill(missing, 'bob');
    expect(await applied()).toEqual({
      proxy: { username: 'bob', password: 'bob' },
    });
  });

  it('take pasted proxy settings into their own inputs, where they can be edited', async () => {
    await open({ cluster });
    await click('Change: Proxy');
    await userEvent.click(screen.getByLabelText('HTTP proxy'));
    await userEvent.paste(
      'export http_proxy=a:312\nexport https_proxy=b:3128\nexport no_proxy=.c',
    );
    await userEvent.keyboard('8');
    expect(screen.getByLabelText('HTTPS proxy')).toHaveValue('b:3128');
    expect(await applied()).toEqual({
      proxy: { httpProxy: 'a:3128', httpsProxy: 'b:3128', noProxy: '.c' },
    });
  });

  it('do not call a login unchanged when its URL is replaced', async () => {
    await open({ cluster });
    await click('Change: Proxy');
    await fill('HTTPS proxy', 'http://other:3128');
    expect(screen.getByLabelText('Proxy user')).not.toHaveAttribute(
      'placeholder',
    );
  });

  it('lose a label that is taken out of the text', async () => {
    await open({ cluster });
    await click('Change: Labels');
    await fill('Labels', 'team=shop');
    expect(await applied()).toEqual({ labels: { team: 'shop', tier: null } });
  });

  it("go back to the profile's", async () => {
    await open({ cluster });
    await click('Change: Pull secret');
    await userEvent.click(screen.getByText(/Go back to what/));
    expect(await applied()).toEqual({ pullSecret: null });
  });

  it('do not show the plan for an earlier input', async () => {
    await open({ cluster });
    await click('Change: Labels');
    await fill('Labels', 'team=shop');
    await screen.findByText('It is done so.');
    api.preflightChange.mockReturnValue(new Promise(() => {}));
    await userEvent.keyboard('s');
    expect(screen.queryByText('It is done so.')).toBeNull();
  });

  it('say why there is no plan', async () => {
    api.preflightChange.mockRejectedValue(refusal(503, 'Hub east is down.'));
    await open({ cluster });
    await click('Change: Each worker');
    await fill('Cores per worker', '4');
    await screen.findByText('Hub east is down.');
    expect(submit()).toBeDisabled();
  });
});

describe('a cluster that is out of date', () => {
  const cluster = { outOfDate: true, outOfDateIn: ['pullSecret', 'pools.ml'] };

  it('says in what, and is synced after its plan', async () => {
    const unchangeable = [{ setting: 'availability', detail: 'It is fixed.' }];
    api.syncCluster.mockResolvedValue(planOf(true, { unchangeable }));
    await open({ cluster });
    await screen.findByText(/differs in: Pull secret, Pool ml\./);
    await userEvent.click(screen.getByText('Sync'));
    expect(
      await screen.findByLabelText(/Only a new cluster/),
    ).toHaveTextContent('It is fixed.');
    await apply();
    await screen.findByText('The sync has begun.');
    expect(api.syncCluster).toHaveBeenLastCalledWith(
      'shop',
      {},
      { uid: 'uid-1' },
    );
  });

  it('is not synced if its plan has come to replace workers meanwhile', async () => {
    api.syncCluster
      .mockResolvedValueOnce(planOf(false))
      .mockResolvedValue(planOf(true));
    await open({ cluster });
    await userEvent.click(await screen.findByText('Sync'));
    await apply();
    await screen.findByText(/The plan has changed/);
    await screen.findByText('This replaces workers');
    expect(
      api.syncCluster.mock.calls.filter(([, { dryRun }]) => !dryRun),
    ).toEqual([]);
  });
});

describe('node pools', () => {
  const pools = {
    cluster: {
      workers: 6,
      choices: { workers: 6 },
      pools: {
        gpu: { nodePool: 'shop-gpu', type: 'gpu', workers: 1 },
        old: { nodePool: 'old', workers: 3, madeOnHub: true },
      },
    },
    health: {
      nodePools: Object.entries({ shop: 2, 'shop-gpu': 1, old: 3 }).map(
        ([name, desired]) => ({
          name,
          status: 'healthy',
          desired,
          ready: desired,
        }),
      ),
    },
  };

  it('are added under a name that is free', async () => {
    await open(pools);
    await userEvent.click(await screen.findByText('Add a pool'));
    await press(/^gpu.*nvidia.com\/gpu:NoSchedule/);
    expect(dialog().getByText(/There is a pool gpu already/)).toBeVisible();
    for (const name of ['shop', 'shop-gpu']) {
      await fill('Pool name', name);
      expect(
        dialog().getByText(/There is a pool shop\S* already/),
      ).toBeVisible();
    }
    await fill('Pool name', ' ML ');
    expect(await applied()).toEqual({
      pools: { ml: { type: 'gpu', workers: '1' } },
    });
  });

  it('are removed, unless they were made on the hub', async () => {
    await open(pools);
    await click('Remove pool gpu');
    expect(screen.queryByLabelText('Remove pool old')).toBeNull();
    expect(await applied()).toEqual({ pools: { gpu: null } });
  });

  it('are scaled by name', async () => {
    await open(pools);
    await click('Scale pool old');
    await fill('Workers', '1-4');
    expect(await applied()).toEqual({ pools: { old: { workers: '1-4' } } });
  });

  it("all count in the cluster's size", async () => {
    await open(pools);
    await press('Scale');
    expect(
      dialog().getByText(/pools: shop has 2, shop-gpu has 1, old has 3\./),
    ).toBeVisible();
    expect(dialog().getByRole('textbox')).toHaveValue('6');
  });
});

describe('a finding with a fix', () => {
  const fix = { title: 'Complete noProxy', replacesWorkers: true };

  it('is fixed after its plan, and says where its command runs', async () => {
    api.fixCluster.mockResolvedValue(planOf(true));
    await open({
      health: { findings: [aFinding({ fix, commandRunsOn: 'cluster' })] },
    });
    await screen.findByText(/Run in the cluster/);
    await click('Fix: Complete noProxy');
    await screen.findByText('It is done so.');
    await apply();
    await screen.findByText(/The fix is applied/);
    expect(api.fixCluster).toHaveBeenLastCalledWith(
      'shop',
      { cause: 'proxy' },
      { uid: 'uid-1' },
    );
  });

  it.each([
    ['a stranger', 'owner', { fix: { allowed: false } }],
    ['an owner', 'administrator', {}],
  ])(
    'has no button for %s if it is for the %s',
    async (_, fixableBy, actions) => {
      await open({
        health: { findings: [aFinding({ fix, fixableBy })] },
        actions,
      });
      await screen.findByText(/can fix this/);
      expect(screen.queryByLabelText(/^Fix/)).toBeNull();
    },
  );
});

it('lets an administrator adopt a cluster into the profile that fits it', async () => {
  await open({
    cluster: { owner: undefined, profile: undefined, platform: 'KubeVirt' },
    actions: { adopt: { allowed: true } },
  });
  await userEvent.click(await screen.findByText('Adopt'));
  await press('web');
  expect(await applied()).toEqual({ owner: 'web', profile: 'dev' });
});
