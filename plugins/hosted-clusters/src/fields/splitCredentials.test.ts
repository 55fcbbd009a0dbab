import { splitCredentials } from './splitCredentials';

it.each([
  ['http://me:secret@proxy:3128', 'http://proxy:3128', 'me', 'secret'],
  ['me:secret@proxy:3128', 'proxy:3128', 'me', 'secret'],
  ['http://me@proxy', 'http://proxy', 'me', ''],
  ['http://me:p@ss:w/rd@proxy', 'http://proxy', 'me', 'p@ss:w/rd'],
  ['http://me@corp:p%40ss@proxy', 'http://proxy', 'me@corp', 'p@ss'],
  ['http://me:100%@proxy', 'http://proxy', 'me', '100%'],
])(
  'takes the credentials out of %s',
  (typed, url, proxyUsername, proxyPassword) => {
    expect(splitCredentials(typed)).toEqual({
      url,
      credentials: { proxyUsername, proxyPassword },
    });
  },
);

it('leaves a URL without credentials as it is', () => {
  expect(splitCredentials('http://proxy:3128')).toEqual({
    url: 'http://proxy:3128',
  });
});
