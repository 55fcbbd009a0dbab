import { formatBytes, quantityToBytes } from './quantities';

it.each([
  ['1Gi', 2 ** 30],
  ['1G', 1e9],
  ['1k', 1e3],
  ['500m', 0.5],
  ['12e6', 12e6],
  ['1E', 1e18],
  ['1GB', undefined],
  ['', undefined],
])('reads %j as Kubernetes does', (quantity, bytes) => {
  expect(quantityToBytes(quantity)).toBe(bytes);
});

it.each([
  [0, '0'],
  [2 ** 33, '8Gi'],
  [1.5 * 2 ** 30, '1536Mi'],
  [2 ** 20 + 1, '2Mi'],
])('writes %d bytes as %s', (bytes, quantity) => {
  expect(formatBytes(bytes)).toBe(quantity);
});
