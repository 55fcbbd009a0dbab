import { EventEmitter } from 'node:events';
import { limitShutdown } from './limitShutdown';

beforeEach(() => jest.useFakeTimers());
afterEach(() => jest.useRealTimers());

function start(configured = []) {
  const host = Object.assign(new EventEmitter(), { exit: jest.fn() });
  const server = { closeAllConnections: jest.fn() };
  const hooks = [];
  limitShutdown(
    {
      config: { has: key => configured.includes(key) },
      lifecycle: { addStartupHook: hook => hooks.push(hook) },
      logger: { error() {} },
      server,
    },
    host,
  );
  return { host, server, setUp: () => hooks.forEach(hook => hook()) };
}

it.each(['SIGTERM', 'SIGINT'])(
  'closes open requests after %s, and then gives up',
  async signal => {
    const { host, server, setUp } = start();
    setUp();
    await jest.advanceTimersByTimeAsync(60_000);
    expect(server.closeAllConnections).not.toHaveBeenCalled();

    host.emit(signal);

    await jest.advanceTimersByTimeAsync(4_000);
    expect(server.closeAllConnections).toHaveBeenCalled();
    expect(host.exit).not.toHaveBeenCalled();
    await jest.advanceTimersByTimeAsync(500);
    expect(host.exit).toHaveBeenCalledWith(1);
  },
);

it('lets the plugins be set up first', async () => {
  const { host, setUp } = start();
  host.emit('SIGTERM');
  await jest.advanceTimersByTimeAsync(60_000);
  expect(host.exit).not.toHaveBeenCalled();

  setUp();

  await jest.advanceTimersByTimeAsync(4_500);
  expect(host.exit).toHaveBeenCalledWith(1);
});

it('sets no deadline where a delay is configured', async () => {
  const { host, setUp } = start(['backend.lifecycle.serverShutdownDelay']);
  setUp();

  host.emit('SIGTERM');

  await jest.advanceTimersByTimeAsync(60_000);
  expect(host.exit).not.toHaveBeenCalled();
});
