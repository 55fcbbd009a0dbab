import type {
  BackstageCredentials,
  LoggerService,
  PermissionsRegistryService,
  PermissionsService,
} from '@backstage/backend-plugin-api';
import {
  AuthorizeResult,
  type PolicyDecision,
} from '@backstage/plugin-permission-common';
import { createConditionAuthorizer } from '@backstage/plugin-permission-node';
import {
  clusterReadPermission,
  hostedClustersPermissions,
  type Cluster,
  type ClusterPermission,
} from 'backstage-plugin-hosted-clusters-common';
import { LRUCache } from 'lru-cache';
import type { Fleet } from '../fleet/types';
import { ask } from './ask';
import { signInOf, type LastAnswers } from './LastAnswers';
import {
  clusterResourceRef,
  type ClusterResource,
} from './rules/clusterResourceRef';
import { clusterRules } from './rules/conditions';
import { keyOf } from './rules/keyOf';

/** A call to the permission backend costs several times what a view does. Writes always ask afresh. */
const READ_DECISION_TTL_MS = 5_000;

/** A cluster that exists, did exist, or is asked for. */
export type Target = ClusterResource & Partial<Pick<Cluster, 'id' | 'kind'>>;

/** What a policy lets one caller do with one permission. */
export interface Grant {
  scope: 'all' | 'some' | 'none';
  /** Grants with the same key cover the same clusters. */
  key: string;
  covers(target: Target): boolean;
}

const toResource = ({
  id,
  kind,
  owner,
  profile,
  hub,
}: Target): ClusterResource => ({
  owner,
  profile,
  hub: kind === 'hub' ? id : hub,
});

const SCOPES = {
  [AuthorizeResult.ALLOW]: 'all',
  [AuthorizeResult.CONDITIONAL]: 'some',
  [AuthorizeResult.DENY]: 'none',
} as const;

/** Backstage's permission framework, which can only narrow what ownership allows. */
export class Policy {
  readonly #reads = new LRUCache<string, Promise<Grant>>({
    max: 10_000,
    ttl: READ_DECISION_TTL_MS,
  });
  readonly #applies: (
    decision: PolicyDecision,
    resource: ClusterResource,
  ) => boolean;

  constructor(
    private readonly permissions: PermissionsService,
    registry: PermissionsRegistryService,
    fleet: Fleet,
    private readonly logger: LoggerService,
    private readonly lastGrants: LastAnswers<Grant>,
  ) {
    registry.addResourceType({
      resourceRef: clusterResourceRef,
      permissions: hostedClustersPermissions,
      rules: Object.values(clusterRules),
      getResources: async ids =>
        ids
          .map(id => fleet.get(id)?.cluster)
          .map(cluster => cluster && toResource(cluster)),
    });
    this.#applies = createConditionAuthorizer(
      registry.getPermissionRuleset(clusterResourceRef),
    );
  }

  async grant(
    credentials: BackstageCredentials,
    permission: ClusterPermission,
  ): Promise<Grant> {
    const [decision] = await ask(
      'permission service',
      this.permissions.authorizeConditional([{ permission }], { credentials }),
      this.logger,
    );
    const scope = SCOPES[decision.result];
    return {
      scope,
      key: 'conditions' in decision ? keyOf(decision.conditions) : scope,
      covers: target =>
        scope === 'all' ||
        (scope === 'some' && this.#applies(decision, toResource(target))),
    };
  }

  readGrant(credentials: BackstageCredentials): Promise<Grant> {
    const key = signInOf(credentials);
    // A service's decision follows from its token alone, and two tokens may share a subject.
    if (!key) {
      return this.grant(credentials, clusterReadPermission);
    }
    let grant = this.#reads.get(key);
    if (!grant) {
      grant = this.lastGrants.orLast(
        credentials,
        this.grant(credentials, clusterReadPermission),
      );
      this.#reads.set(key, grant);
      grant.catch(() => this.#reads.delete(key));
    }
    return grant;
  }
}
