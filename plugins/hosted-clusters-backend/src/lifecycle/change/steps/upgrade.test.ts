import { upgrade } from './upgrade';

const image = version => `registry.example.com/release:${version}-x86_64`;
const withRelease = (name, version) => ({
  metadata: { name },
  spec: { release: { image: image(version) } },
});

it('takes back only the pools that have gone ahead of a withdrawn upgrade', () => {
  const history = [
    { state: 'Completed', version: '4.20.8', image: image('4.20.8') },
  ];

  const { spec, pools } = upgrade({
    change: { version: '4.20.8' },
    entry: {
      hostedCluster: {
        ...withRelease('shop', '4.20.9'),
        status: { version: { history } },
      },
    },
    pools: [
      withRelease('behind', '4.19.20'),
      withRelease('level', '4.20.8'),
      withRelease('ahead', '4.20.9'),
    ],
    imageBeforeUpgrade: image('4.20.8'),
  });

  expect(spec).toEqual({ release: { image: image('4.20.8') } });
  expect(pools).toEqual({ pools: { ahead: { patch: { spec } } } });
});
