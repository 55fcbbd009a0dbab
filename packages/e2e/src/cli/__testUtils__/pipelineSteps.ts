import fs from 'node:fs';
import { join } from 'node:path';
import { fromRoot } from 'hosted-clusters-launcher';
import { parse } from 'yaml';
import { shell } from '../../__testUtils__/shell';

const readYaml = path => parse(fs.readFileSync(fromRoot(path), 'utf8'));

const ACTION = readYaml('deploy/github-action/action.yml');
export const TASK = readYaml('deploy/tekton/hosted-cluster.yaml');

/** Fills in what a runner would, and fails on a name that is not declared or not given. */
const fill = (text, pattern, values) =>
  text.replace(pattern, (whole, name) => {
    if (values[name] === undefined) {
      throw new Error(`${whole} has no value`);
    }
    return values[name];
  });

/** A package whose program is the checkout's CLI, in place of the tarball. The install test runs the real one. */
export function writeCliPackage(folder) {
  const path = join(folder, 'cli');
  fs.mkdirSync(path);
  fs.writeFileSync(
    join(path, 'package.json'),
    JSON.stringify({
      name: 'cli',
      version: '0.0.0',
      bin: { 'hosted-clusters': 'run' },
    }),
  );
  fs.writeFileSync(
    join(path, 'run'),
    `#!/bin/sh\nexec '${fromRoot('scripts/cli')}' "$@"\n`,
    { mode: 0o755 },
  );
  return './cli';
}

const npmIn = folder => ({
  npm_config_cache: join(folder, 'npm'),
  npm_config_offline: 'true',
  // Offline, npm would still run git for what it takes for a repository.
  npm_config_git: '/bin/false',
});

/** Runs the action's step in `folder`, and resolves to the path of its kubeconfig. */
export async function runAction(folder, given) {
  const inputs = Object.fromEntries(
    Object.entries(ACTION.inputs).map(([name, input]) => [
      name,
      given[name] ?? input.default,
    ]),
  );
  const [{ env, run }] = ACTION.runs.steps;
  const output = join(folder, 'output');
  fs.writeFileSync(output, '');
  await shell(run, folder, {
    ...Object.fromEntries(
      Object.entries(env).map(([name, value]) => [
        name,
        fill(value, /\$\{\{ inputs\.(\S+) }}/g, inputs),
      ]),
    ),
    ...npmIn(folder),
    RUNNER_TEMP: folder,
    GITHUB_OUTPUT: output,
  });
  return /^kubeconfig=(.*)$/m.exec(fs.readFileSync(output, 'utf8'))?.[1] ?? '';
}

/** The same for the Task, with `folder` as its workspace. */
export async function runTask(folder, { token, ...given }) {
  const result = join(folder, 'result');
  const values = {
    ...Object.fromEntries(
      TASK.spec.params.map(param => [
        `params.${param.name}`,
        given[param.name] ?? param.default,
      ]),
    ),
    [`workspaces.${TASK.spec.workspaces[0].name}.path`]: folder,
    [`results.${TASK.spec.results[0].name}.path`]: result,
  };
  const resolve = text => fill(text, /\$\(([\w.-]+)\)/g, values);
  const secrets = { 'backstage-token': { token } };
  const [{ env, script, workingDir }] = TASK.spec.steps;
  await shell(resolve(script), resolve(workingDir), {
    ...Object.fromEntries(
      env.map(({ name, value, valueFrom: { secretKeyRef: ref } = {} }) => [
        name,
        ref ? secrets[resolve(ref.name)][ref.key] : resolve(value),
      ]),
    ),
    ...npmIn(folder),
  });
  return fs.readFileSync(result, 'utf8');
}
