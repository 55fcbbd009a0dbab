import { sshKeySchema } from './sshKeySchema';

function keyOf(type, ...sizes) {
  const fields = [Buffer.from(type), ...sizes.map(n => Buffer.alloc(n, 7))];
  const blob = fields.flatMap(field => [
    Buffer.from([0, 0, field.length >> 8, field.length & 255]),
    field,
  ]);
  return `${type} ${Buffer.concat(blob).toString('base64')}`;
}

const ED25519 = keyOf('ssh-ed25519', 32);
const RSA = keyOf('ssh-rsa', 3, 385);

it.each([
  ED25519,
  `${RSA} jane@laptop`,
  keyOf('ecdsa-sha2-nistp256', 8, 65),
  keyOf('sk-ssh-ed25519@openssh.com', 32, 4),
])('takes the whole key %#', key => {
  expect(sshKeySchema.parse(key)).toBe(key);
});

it.each([
  [ED25519.slice(0, -1), 'cut short'],
  [RSA.slice(0, 120), 'cut short'],
  [RSA.replace(/.{80}/g, '$& '), 'has a space'],
  [`${ED25519} a ${RSA} b`, 'a line of its own'],
])('refuses the damaged key %#', (key, cause) => {
  expect(sshKeySchema.safeParse(key).error.message).toContain(cause);
});
