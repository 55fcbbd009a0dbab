import { readRelease } from './Release';

describe('readRelease', () => {
  it.each([
    [
      'example.com/release:4.20.8-multi',
      { version: '4.20.8', minor: 20, arch: 'Multi' },
    ],
    [
      'example.com:5000/release:4.19.20-x86_64',
      { version: '4.19.20', arch: 'AMD64' },
    ],
    [
      'example.com/release:4.21.0-rc.1-aarch64',
      { version: '4.21.0-rc.1', arch: 'ARM64' },
    ],
    ['example.com/release:5.0.1', { minor: 23 }],
  ])('reads %s', (image, expected) => {
    expect(readRelease(image)).toMatchObject(expected);
  });

  it.each(['example.com/release:latest', '', undefined])(
    'finds no release in %j',
    image => {
      expect(readRelease(image)).toBeUndefined();
    },
  );
});
