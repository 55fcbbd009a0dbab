import { validate } from 'jsonschema';
import { parse } from 'yaml';
import { mockApi } from '../__testUtils__/mockApi';
import { createActions } from './createActions';

const actions = Object.fromEntries(
  createActions(mockApi().connect).map(action => [action.id, action]),
);

describe.each([
  'create',
  'wait',
  'update',
  'sync',
  'delete',
  'render',
  'deploy',
])('%s', verb => {
  const action = actions[`hosted-clusters:cluster:${verb}`];

  it('supports a dry run, which would otherwise invent its outputs', () => {
    expect(action.supportsDryRun).toBe(true);
  });

  it('refuses an input that it does not know', () => {
    const { errors } = validate({ dryRun: true }, action.schema.input);
    expect(errors.join()).toContain('additional property "dryRun"');
  });

  it('describes each input and output', () => {
    const { input, output } = action.schema;
    const fields = Object.entries({
      ...input.properties,
      ...output.properties,
    });
    expect(fields.filter(([, field]) => !field.description)).toEqual([]);
  });

  it('has examples that the scaffolder would accept', () => {
    const steps = action.examples.flatMap(
      ({ example }) => parse(example).steps,
    );
    expect(steps.map(step => step.action)).toContain(action.id);
    expect(
      steps.flatMap(
        step => validate(step.input, actions[step.action].schema.input).errors,
      ),
    ).toEqual([]);
  });
});
