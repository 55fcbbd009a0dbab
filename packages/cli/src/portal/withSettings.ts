import type { Command } from 'commander';
import { once, repeatable } from './repeatedOptions';

/** The options that `create` and `update` share. */
export const withSettings = (command: Command): Command =>
  command
    .option('--cores <count>', 'cores per worker')
    .option('--memory <size>', 'memory per worker, such as 8Gi')
    .option('--label <key=value>', 'a label; repeatable', repeatable)
    .option(
      '--pool <name[:type]=workers>',
      'a node pool beside the first, such as ml:gpu=1 or batch=1-5; repeatable',
      repeatable,
    )
    .option(
      '--sleep-at <cron>',
      'when it sleeps, such as "0 19 * * 1-5", or none',
    )
    .option('--wake-at <cron>', 'when it wakes')
    .option('--time-zone <zone>', 'of those two (default: UTC)')
    .option(
      '--maintenance-window <window>',
      'when a rollout may change it, such as "Sat,Sun 02:00-06:00 Europe/Berlin"',
    )
    .option(
      '--proxy <url>',
      'the proxy for HTTP and HTTPS; give a login in --file',
    )
    .option(
      '--proxy-bypass <list>',
      'the hosts, domains and CIDRs of noProxy',
      once,
    )
    .option('--proxy-ca <file>', "the proxy's CA certificates", once)
    .option('--ssh-key <file>', 'a public SSH key for the workers', once)
    .option('--pull-secret <file>', 'logins for private registries', once)
    .option('--admission <file>', 'admission plugins, as YAML or JSON', once);
