import { REQUEST } from '../__testUtils__/mockApi';
import { addSecrets } from './addSecrets';

const proxyWith = (proxy, secrets) =>
  addSecrets({ ...REQUEST, proxy }, secrets).proxy;

it.each([
  [
    'http://proxy.example.com:3128',
    'http://a%40b:p%2F%24%26@proxy.example.com:3128',
  ],
  [' HTTP://proxy.example.com ', 'HTTP://a%40b:p%2F%24%26@proxy.example.com'],
  ['proxy.example.com:3128', 'a%40b:p%2F%24%26@proxy.example.com:3128'],
  ['', ''],
])('puts encoded credentials into %j', (url, expected) => {
  expect(
    proxyWith(
      { httpProxy: url, httpsProxy: url, noProxy: 'a' },
      { proxyUsername: 'a@b', proxyPassword: 'p/$&' },
    ),
  ).toEqual({ httpProxy: expected, httpsProxy: expected, noProxy: 'a' });
});

it('adds nothing for secrets that are empty, or that have no proxy', () => {
  expect(
    addSecrets(REQUEST, { pullSecret: '', proxyPassword: 'left over' }),
  ).toEqual(REQUEST);
});

it('refuses a password without a user name', () => {
  expect(() =>
    proxyWith({ httpProxy: 'proxy.example.com' }, { proxyPassword: 'p' }),
  ).toThrow('without a user name');
});

it('refuses two sets of credentials', () => {
  expect(() =>
    proxyWith({ httpsProxy: 'a@proxy.example.com' }, { proxyUsername: 'b' }),
  ).toThrow('proxy.httpsProxy: credentials were given both');
});
