import { QUICK_RETRIES } from '../../kube/__testUtils__/waiting';
import * as fleets from '../createFleet';

/** Gives the backends that start from now on quick retries. The test file must mock `createFleet`. */
export function quickenFleets({ timing = {}, deadline = undefined } = {}) {
  fleets.createFleet.mockImplementation(options => {
    for (const { connection } of options.configs.hubs) {
      connection.deadline = deadline;
    }
    return jest
      .requireActual('../createFleet')
      .createFleet({ ...options, timing: { ...QUICK_RETRIES, ...timing } });
  });
}
