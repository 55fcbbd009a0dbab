import type { KubeObject } from './KubeObject';

export interface LabelRequirement {
  key: string;
  operator: 'In' | 'NotIn' | 'Exists' | 'DoesNotExist';
  values?: string[];
}

export interface LabelSelector {
  matchLabels?: Record<string, string>;
  matchExpressions?: LabelRequirement[];
}

export function matchesLabels(
  { metadata: { labels = {} } }: KubeObject,
  { matchLabels = {}, matchExpressions = [] }: LabelSelector = {},
): boolean {
  const meets = ({ key, operator, values = [] }: LabelRequirement): boolean =>
    ({
      In: values.includes(labels[key]),
      NotIn: !values.includes(labels[key]),
      Exists: key in labels,
      DoesNotExist: !(key in labels),
    })[operator];
  return (
    Object.entries(matchLabels).every(
      ([key, value]) => labels[key] === value,
    ) && matchExpressions.every(meets)
  );
}
