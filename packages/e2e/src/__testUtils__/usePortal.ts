import {
  PORTAL_TIMEOUT,
  startPortal,
  type TestPortal,
  type TestPortalOptions,
} from './startPortal';

/** One portal for all tests of a file. Call it at the top; what it returns is filled in before the first test. */
export function usePortal(options?: TestPortalOptions): TestPortal {
  const portal = {} as TestPortal;
  jest.setTimeout(PORTAL_TIMEOUT);
  beforeAll(async () => {
    Object.assign(portal, await startPortal(options));
  });
  afterAll(() => portal.stop?.());
  return portal;
}
