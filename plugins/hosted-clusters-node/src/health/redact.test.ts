import { redact } from './redact';

it.each([
  [
    'http://admin:p@ss/w0rd@proxy.example.com:3128',
    'http://***@proxy.example.com:3128',
  ],
  ['dial admin:hunter2@proxy.example.com', 'dial ***@proxy.example.com'],
  ['Authorization: Bearer abcDEF123456789', 'Authorization: Bearer ***'],
  ['login sha256~0123456789abcdefghij failed', 'login *** failed'],
  ['{"auth":"dXNlcjpwYXNz"}', '{"auth":"***"}'],
  [
    'GET /blob?X-Amz-Signature=abc123&part=1',
    'GET /blob?X-Amz-Signature=***&part=1',
  ],
  ['password: hunter22 was refused', 'password: *** was refused'],
  [
    'key -----BEGIN EC PRIVATE KEY-----\nAAAA\n-----END EC PRIVATE KEY----- is bad',
    'key *** is bad',
  ],
])('masks the credential in %j', (text, masked) => {
  expect(redact(text)).toBe(masked);
});

it.each([
  'docker://registry.example.com:5000/ocp/release@sha256:0a1b',
  'failed to refresh token: context deadline exceeded',
  'Secret "oak-pull-secret" not found',
  'Basic authentication failed',
])('leaves %j as it is', text => {
  expect(redact(text)).toBe(text);
});
