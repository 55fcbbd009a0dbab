import { expectDocumented, openApi } from '../__testUtils__/expectDocumented';
import { ROUTES } from './routes';

it('has exactly the routes of the OpenAPI document', () => {
  const documented = Object.entries(openApi.paths).flatMap(([path, item]) =>
    Object.keys(item)
      .filter(key => key !== 'parameters')
      .map(method => `${method} ${path.replace(/{(\w+)}/g, ':$1')}`),
  );

  expect(ROUTES.map(({ method, path }) => `${method} ${path}`).sort()).toEqual(
    documented.sort(),
  );
});

it('fails a test whose reply the document does not describe', () => {
  const identity = {
    subject: 'user:default/guest',
    groups: [],
    administrator: false,
  };

  expect(() =>
    expectDocumented('GET', '/identity', { status: 200, body: identity }),
  ).not.toThrow();
  expect(() =>
    expectDocumented('GET', '/identity', {
      status: 200,
      body: { ...identity, token: 'x' },
    }),
  ).toThrow('differs');
});
