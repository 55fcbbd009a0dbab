import { fromRoot } from '../fromRoot';
import { parseStartArguments } from './parseStartArguments';

it('runs the sandbox on port 7007 by default', () => {
  expect(parseStartArguments([])).toMatchObject({
    port: 7007,
    stateDir: fromRoot('.sandbox'),
    reset: false,
    ownHub: undefined,
  });
});

it.each([
  ['--port=http', '--port must be a number'],
  ['--port=70070', '--port must be a number'],
  ['--manage', 'needs --kubeconfig'],
  ['--context=east', 'needs --kubeconfig'],
  ['--kubeconfig=/no/such/file', '/no/such/file, which is not a file'],
  ['--rest', "'--rest'"],
])('refuses %s', (argument, message) => {
  expect(() => parseStartArguments([argument])).toThrow(message);
});
