import { resolve } from 'node:path';
import { EXIT } from '../CliError';
import type { Run } from '../Subcommand';
import { mark } from '../terminal/mark';
import type { Page } from '../terminal/Page';
import type { CheckResult } from './Check';
import { CHECKS } from './CHECKS';
import { HubReader } from './HubReader';
import { loadKubeconfig } from './loadKubeconfig';
import { starterConfig } from './config/starterConfig';
import { surveyHub } from './surveyHub';

interface Options {
  kubeconfig: string;
  context?: string;
  namespace: string;
  operatorNamespace: string;
  configOnly?: boolean;
  json?: boolean;
}

function drawChecks(page: Page, checks: CheckResult[]): void {
  const width = Math.max(...checks.map(({ title }) => title.length)) + 2;
  const indent = ' '.repeat(width + 2);
  for (const { title, result, message, fix, command } of checks) {
    page.paragraph(mark(result, title.padEnd(width)), message);
    page.paragraph({ text: `${indent}Fix: `, style: 'dim' }, fix ?? '');
    if (command) {
      page.line(`${indent}     `, { text: command, style: 'cyan' });
    }
  }
}

export const runCheckHub: Run<Options> = async (options, terminal) => {
  const kubeconfig = loadKubeconfig(options.kubeconfig, options.context);
  const survey = await surveyHub(await HubReader.open(kubeconfig), options);
  const checks = CHECKS.flatMap(check => check(survey));
  const config = starterConfig(survey, {
    kubeconfig: resolve(options.kubeconfig),
    context: kubeconfig.getCurrentContext(),
  });

  if (options.json) {
    terminal.json({ server: survey.server, checks, config });
  } else if (options.configOnly) {
    terminal.show(page => page.verbatim(config));
    checks
      .filter(({ result }) => result === 'error' || result === 'warning')
      .forEach(({ result, title, message }) =>
        terminal.note(`${result}: ${title}: ${message}`),
      );
  } else {
    terminal.show(page => {
      page.heading('Hub', survey.server);
      page.gap();
      drawChecks(page, checks);
      page.heading('Starter config', '--config-only prints it alone');
      page.gap();
      page.verbatim(config);
    });
  }
  return checks.some(({ result }) => result === 'error') ? EXIT.found : EXIT.ok;
};
