import type { PreflightFinding } from 'backstage-plugin-hosted-clusters-common';
import type { EnforcedPlugin, Mechanism } from './AdmissionPlugin';
import { ALWAYS_ON, classifyPlugin } from './builtInPlugins';

/** The built-in plugin at whose turn a mechanism acts. */
const TURN: Record<Mechanism, string> = {
  MutatingAdmissionPolicy: 'MutatingAdmissionPolicy',
  ClusterResourceOverrideOperator: 'MutatingAdmissionWebhook',
  ValidatingAdmissionPolicy: 'ValidatingAdmissionPolicy',
};

/** Says what becomes of each name in the order that was asked for. */
export function checkOrder(
  order: string[],
  plugins: EnforcedPlugin[],
): PreflightFinding[] {
  const findings: PreflightFinding[] = [];
  const say = (
    severity: PreflightFinding['severity'],
    names: string[],
    message: (list: string) => string,
  ): void => {
    if (names.length > 0) {
      const field = 'admission.pluginOrderOverride';
      findings.push({ severity, field, message: message(names.join(', ')) });
    }
  };
  const asked = [...new Set(order)];
  const configured: string[] = plugins.map(({ plugin }) => plugin);
  const those = (kind: ReturnType<typeof classifyPlugin>): string[] =>
    asked.filter(name => classifyPlugin(name) === kind);

  const effective = ALWAYS_ON.flatMap(name => [
    ...(asked.includes(name) ? [name] : []),
    ...plugins
      .filter(({ mechanism }) => TURN[mechanism] === name)
      .map(({ plugin }) => plugin),
  ]);
  const wanted = asked.filter(name => effective.includes(name));
  const had = effective.filter(name => asked.includes(name));
  say(
    'warning',
    wanted.join() === had.join() ? [] : effective,
    list =>
      `The API server fixes the order of its built-in plugins, so the order asked for cannot be had. The effective order is: ${list}.`,
  );
  say('info', those('always-on'), list => `Built in and always on: ${list}.`);
  say(
    'warning',
    those('off'),
    list =>
      `Not on in a hosted cluster's API server, and naming them does not turn them on: ${list}.`,
  );
  say(
    'warning',
    those('ours').filter(name => !configured.includes(name)),
    list => `Without an entry in pluginConfig, these do nothing: ${list}.`,
  );
  say(
    'info',
    asked.length > 0 ? configured.filter(name => !asked.includes(name)) : [],
    list => `Configured but not in the order, and in force even so: ${list}.`,
  );
  say(
    'warning',
    asked.filter(name => order.indexOf(name) !== order.lastIndexOf(name)),
    list => `Named more than once, of which the first counts: ${list}.`,
  );
  return findings;
}
