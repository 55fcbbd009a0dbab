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
  ['password: "Hunter2!x"', 'password: "***"'],
  ["password: 'two words' is bad", "password: '***' is bad"],
  ['password: "cut short', 'password: "***'],
  ['password: " cut short', 'password: "***'],
  ["token: '\tcut short\nuser: bob", "token: '***\nuser: bob"],
  ['user: "bob", password: " cut short', 'user: "bob", password: "***'],
  ['user: "", password: " cut short', 'user: "", password: "***'],
  ["it's no password: ' cut short", "it's no password: '***"],
  ['msg="a\npassword: " cut short', 'msg="a\npassword: "***'],
  ['msg="bad password: \\" cut short', 'msg="bad password: \\"***'],
  ['{"password":" a b"}', '{"password":"***"}'],
  ['password: "cut\nmsg="next"', 'password: "***\nmsg="next"'],
  ['password: " Hunter2!x"', 'password: "***"'],
  ["password: '\n  Hunter2!x'\nuser: bob", "password: '***'\nuser: bob"],
  ['token: "abcdEFGH1234\\\n  ijklMNOP5678"', 'token: "***"'],
  ['{"privateKey":"abcd\r\nefgh==","a":1}', '{"privateKey":"***","a":1}'],
  ['msg="bad password: \\" a b\\""', 'msg="bad password: \\"***\\""'],
  ['password: "cut\ntoken: " abcd"', 'password: "***\ntoken: "***"'],
  ['  token: "abcdefgh"', '  token: "***"'],
  ['token:      abcd1234', 'token:      ***'],
  ['clientSecret: "Abc8Q~123"', 'clientSecret: "***"'],
  ['{User:bob Password:Hunter3!x}', '{User:bob Password:***}'],
  ['{Password:hunter User:bob}', '{Password:*** User:bob}'],
  ['map[accessToken:abcd1234]', 'map[accessToken:***]'],
  ['Config{Password:"a b", User:"bob"}', 'Config{Password:"***", User:"bob"}'],
  ["{'password': 'Hunter2!x', 'a': 1}", "{'password': '***', 'a': 1}"],
  ['{"password": 12345678}', '{"password": ***}'],
  ['aws_secret_access_key = wJalr/K7MDENG', 'aws_secret_access_key = ***'],
  ['password = "a b"', 'password = "***"'],
  ['password=ab&cd1234 user=bob', 'password=*** user=bob'],
  ['run --password hunter --user bob', 'run --password *** --user bob'],
  ["run --db-password 'a b' -v", "run --db-password '***' -v"],
  ['run --token abcd1234', 'run --token ***'],
  ['msg="bad password=\\"Hunter2!x\\""', 'msg="bad password=\\"***\\""'],
  ['"password":"ab\\u0026cd1234"', '"password":"***"'],
  ['{"password":"a\\"b","c":"d"}', '{"password":"***","c":"d"}'],
  [
    '{\\"token\\":\\"a\\\\\\"b\\",\\"c\\":1}',
    '{\\"token\\":\\"***\\",\\"c\\":1}',
  ],
  ['authorization: basic dXNlcjpwYXNzd29yZA==', 'authorization: basic ***'],
  ['"Authorization":"token ghp_abcd1234"', '"Authorization":"token ***"'],
  [
    '-----BEGIN RSA PRIVATE KEY-----\nProc-Type: 4,ENCRYPTED\nDEK-Info: AES-128-CBC,0A1B\n\nAAAA\n-----END RSA PRIVATE KEY----- is bad',
    '*** is bad',
  ],
  ['auth: dXNlcjpwYXNzd29yZDEyMw==', 'auth: ***'],
  ['"tls.key":"LS0tLS1CRUdJTg"', '"tls.key":"***"'],
  ['authorization: bearer abcDEF123456789', 'authorization: bearer ***'],
])('masks the credential in %j', (text, masked) => {
  expect(redact(text)).toBe(masked);
  expect(redact(masked)).toBe(masked);
});

it.each([
  'docker://registry.example.com:5000/ocp/release@sha256:0a1b',
  'failed to refresh token: context deadline exceeded',
  'Secret "oak-pull-secret" not found',
  'Basic authentication failed',
  'secret "name" not found',
  'secret: "pull-secret"',
  'pullSecret: "oak-pull-1"',
  'token: expired',
  'Post "https://oauth.example.com/token": http2: client connection lost',
  'failed to get token: Post "https://oauth.example.com/token": EOF',
  'failed to get token: "context deadline exceeded"',
  'invalid signature: "crypto/rsa: verification error"',
  'invalid username/password: unauthorized',
  'invalid username/password: "unauthorized: Please login"',
  'msg="could not get token: " err=EOF\nno space left\nmsg="exiting"',
  'msg="no token: " err=EOF\nno space left\nmsg="no token: " err=""',
  'msg="no token: " path="/run/token"',
  'msg="get \\"x\\": no token: " err=EOF',
  'E0115 sync.go:12] "Token: " err=EOF',
  'msg="[auth] no token: " err=EOF',
  'authorization: token malformed',
  'auth: AuthenticationFailed',
  '{"password":"","user":"bob"}',
  '{Token:<nil> ClientSecret:{Name:github-1} Password:}',
  'pulling registry.example.com/refresh-token:v1.2.3',
  '--password is required',
  'run --token-file /run/token1 --password --verbose',
  'open /etc/tls.key: permission denied',
])('leaves %j as it is', text => {
  expect(redact(text)).toBe(text);
});

it.each([
  'password:',
  'password: \\"',
  'token=&',
  '--token ',
  'token:}',
  '\\',
  ' ',
])('gets through a megabyte of %j', piece => {
  const text = `password="${piece.repeat(2 ** 20 / piece.length)}`;
  expect(redact(text).slice(0, 40)).toBe('password="***');
  expect(() => redact(text.slice(10))).not.toThrow();
});

it.each([
  'token: " \n',
  'a="no token: " b\n',
  'token: "a\n',
  'token: \\" a\n"b',
  "token: ' a'b\n",
])('gets through a megabyte of the unclosed %j', piece => {
  const text = `${piece.repeat(2 ** 20 / piece.length)}password=hunter2`;
  expect(redact(text).slice(-12)).toBe('password=***');
});
