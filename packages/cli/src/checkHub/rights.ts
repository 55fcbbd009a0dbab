/* eslint-disable @backstage/no-relative-monorepo-imports -- the files are bundled as text, so there is one list of rights */
/// <reference types="@backstage/cli/asset-types" />
import { loadAll } from 'js-yaml';
import manageAgents from '../../../../deploy/manage-agents.yaml';
import manageNamespace from '../../../../deploy/manage-namespace.yaml';
import manage from '../../../../deploy/manage.yaml';
import view from '../../../../deploy/view.yaml';

const FILES = {
  'view.yaml': view,
  'manage.yaml': manage,
  'manage-namespace.yaml': manageNamespace,
  'manage-agents.yaml': manageAgents,
};

export type DeployFile = keyof typeof FILES;

export interface Right {
  verb: string;
  group: string;
  resource: string;
  name?: string;
  namespace?: string;
}

interface Role {
  metadata?: { namespace?: string };
  rules?: {
    apiGroups?: string[];
    resources?: string[];
    resourceNames?: string[];
    verbs: string[];
  }[];
}

/** What a file of deploy/ grants, when it is applied in `namespace`. */
export function rightsIn(file: DeployFile, namespace?: string): Right[] {
  return (loadAll(FILES[file]) as Role[]).flatMap(({ metadata, rules = [] }) =>
    rules.flatMap(
      ({
        apiGroups = [],
        resources = [],
        resourceNames = [undefined],
        verbs,
      }) =>
        apiGroups.flatMap(group =>
          resources.flatMap(resource =>
            resourceNames.flatMap(name =>
              verbs.map(verb => ({
                verb,
                group,
                resource,
                name,
                namespace: metadata?.namespace ?? namespace,
              })),
            ),
          ),
        ),
    ),
  );
}
