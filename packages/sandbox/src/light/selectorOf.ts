import type { KubeObject } from '../kube/KubeObject';
import { type LabelRequirement, matchesLabels } from '../kube/matchesLabels';
import { type LightRequest, StatusError } from './LightRequest';

const LABEL_TERM =
  /^(!?)\s*([\w./-]+)\s*(?:(==?|!=)\s*([\w.-]*)|\s(in|notin)\s*\((.*)\))?$/;
const FIELD_TERM = /^([\w.]+)(==?|!=)(.*)$/;

/** Whether an object is within a request's namespace, label selector and field selector. */
export function selectorOf({
  namespace,
  query,
}: LightRequest): (object: KubeObject) => boolean {
  const matchExpressions = terms(query.get('labelSelector'), LABEL_TERM).map(
    requirement,
  );
  const fields = terms(query.get('fieldSelector'), FIELD_TERM);
  return object =>
    (!namespace || object.metadata.namespace === namespace) &&
    matchesLabels(object, { matchExpressions }) &&
    fields.every(
      ([path, operator, value]) =>
        (valueAt(object, path) === value) === (operator !== '!='),
    );
}

function terms(selector: string | null, pattern: RegExp): string[][] {
  return (selector?.match(/(?:[^,(]|\([^)]*\))+/g) ?? []).map(term => {
    const match = pattern.exec(term.trim());
    if (!match) {
      throw new StatusError(400, 'BadRequest', `invalid selector: ${term}`);
    }
    return match.slice(1);
  });
}

function requirement([
  not,
  key,
  equality,
  value,
  set,
  list,
]: string[]): LabelRequirement {
  if (!equality && !set) {
    return { key, operator: not ? 'DoesNotExist' : 'Exists' };
  }
  return {
    key,
    operator: equality === '!=' || set === 'notin' ? 'NotIn' : 'In',
    values: equality ? [value] : list.split(',').map(one => one.trim()),
  };
}

function valueAt(object: KubeObject, path: string): string {
  const value = path
    .split('.')
    .reduce<unknown>(
      (parent, key) => (parent as Record<string, unknown> | undefined)?.[key],
      object,
    );
  return `${value ?? ''}`;
}
