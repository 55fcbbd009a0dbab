import type { LoggerService } from '@backstage/backend-plugin-api';
import type { Config } from '@backstage/config';
import type {
  AuthenticationStrategy,
  ClusterDetails,
} from '@backstage/plugin-kubernetes-node';
import type { CredentialSource } from '../KubeConnection';

const PACKAGE = '@backstage/plugin-kubernetes-backend';

type Strategies = typeof import('@backstage/plugin-kubernetes-backend');

const SILENT: LoggerService = {
  error() {},
  warn() {},
  info() {},
  debug() {},
  child: () => SILENT,
};

const STRATEGIES: Record<
  string,
  (from: Strategies, config: Config) => AuthenticationStrategy
> = {
  aws: (from, config) => new from.AwsIamStrategy({ config }),
  // It throws what it logs, and that becomes the cluster's problem.
  azure: from => new from.AzureIdentityStrategy(SILENT),
  googleServiceAccount: (from, config) =>
    new from.GoogleServiceAccountStrategy({ config }),
};

export const CLOUD_PROVIDERS = Object.keys(STRATEGIES);

/** An EKS token, the shortest-lived of the three, lasts 15 minutes. */
const MAX_AGE = 4 * 60_000;

/** Tokens from Backstage's own strategies. They bring three clouds' SDKs, so their package is an optional peer. */
export function cloudCredentials(
  provider: string,
  cluster: ClusterDetails,
  config: Config,
): CredentialSource {
  let strategies: Strategies;
  try {
    strategies = require(PACKAGE);
  } catch (error) {
    throw Object(error).code === 'MODULE_NOT_FOUND'
      ? new Error(
          `authProvider '${provider}' needs the package ${PACKAGE}. Add it to your backend's dependencies`,
        )
      : error;
  }
  const strategy = STRATEGIES[provider](strategies, config);
  return {
    maxAge: MAX_AGE,
    async read() {
      const credential = await strategy
        .getCredential(cluster, {})
        .catch(error => {
          // The JSON parser's message quotes the key.
          throw /^Failed to parse/.test(error?.message)
            ? new Error(
                'kubernetes.googleServiceAccountCredentials is not valid JSON.',
              )
            : error;
        });
      if (credential.type !== 'bearer token') {
        throw new Error(`authProvider '${provider}' gave no token.`);
      }
      return { headers: { authorization: `Bearer ${credential.token}` } };
    },
  };
}
