import { maskUrlCredentials } from './maskUrlCredentials';

it.each([
  [
    'http://user:pw@proxy.example.com:3128',
    'http://***@proxy.example.com:3128',
  ],
  ['https://user:p@/#w@proxy.example.com', 'https://***@proxy.example.com'],
  ['user:pw@proxy.example.com', '***@proxy.example.com'],
  ['http://proxy.example.com:3128', 'http://proxy.example.com:3128'],
])('shows %s as %s', (url, masked) => {
  expect(maskUrlCredentials(url)).toBe(masked);
});
