import { readingOf } from './Reading';

it('counts each cloud pool at its own instance type', () => {
  const instanceTypes = [
    { name: 'small', cores: 2, memory: '8Gi' },
    { name: 'big', cores: 16, memory: '64Gi' },
  ];
  const nodePools = [
    { replicas: 3, platform: { aws: { instanceType: 'small' } } },
    { replicas: 1, platform: { azure: { vmSize: 'big' } } },
  ].map(spec => ({ metadata: {}, spec }));

  expect(
    readingOf(
      {
        cluster: { id: 'shop' },
        hostedCluster: { metadata: { name: 'shop' } },
        nodePools,
        profile: { platformSettings: { instanceTypes } },
      },
      { controlPlaneHour: 0, coreHour: 1, gibHour: 0 },
    ),
  ).toMatchObject({ cores: 22, gib: 88, hourly_cost: 22 });
});
