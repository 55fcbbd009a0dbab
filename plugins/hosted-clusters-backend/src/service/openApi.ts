import { readFileSync } from 'node:fs';
import type { createValidatedOpenApiRouter } from '@backstage/backend-openapi-utils';
import { resolvePackagePath } from '@backstage/backend-plugin-api';
import { parse } from 'yaml';

const METHODS = ['get', 'post', 'patch', 'delete'] as const;

type Method = (typeof METHODS)[number];

interface Operation {
  operationId: string;
  parameters?: { name: string; in: string }[];
  responses: Record<string, unknown>;
}

type Paths = Record<string, Partial<Record<Method, Operation>>>;

/** What `openapi.yaml` says of one route. */
export interface Route {
  operationId: string;
  method: Method;
  /** In Express's form, such as `/clusters/:id`. */
  path: string;
  /** Of its success. */
  status: number;
  /** The keys that its query may have. */
  queryKeys: string[];
}

export const openApi: Parameters<typeof createValidatedOpenApiRouter>[0] =
  parse(
    readFileSync(
      resolvePackagePath(
        'backstage-plugin-hosted-clusters-backend',
        'openapi.yaml',
      ),
      'utf8',
    ),
  );

/** The document is the only list of routes. */
export const ROUTES: Route[] = Object.entries(openApi.paths as Paths).flatMap(
  ([template, item]) =>
    METHODS.flatMap(method => {
      const operation = item[method];
      return operation
        ? {
            operationId: operation.operationId,
            method,
            path: template.replace(/{(\w+)}/g, ':$1'),
            status: Number(
              Object.keys(operation.responses).find(code =>
                code.startsWith('2'),
              ),
            ),
            queryKeys: (operation.parameters ?? [])
              .filter(parameter => parameter.in === 'query')
              .map(({ name }) => name),
          }
        : [];
    }),
);
