import { z } from 'zod';
import {
  deadlineShape,
  overridesShape,
  PLUGIN_NAMES,
  type AdmissionPlugin,
  type PluginName,
} from './AdmissionPlugin';
import { classifyPlugin, shortName } from './builtInPlugins';

const OURS = PLUGIN_NAMES.join(' and ');

/** As everywhere in a request, text is trimmed, and an empty one counts as not given. */
const tidy = (value: unknown): unknown =>
  typeof value === 'string' ? value.trim() || undefined : value;

function tidyValues(value: unknown): unknown {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) {
    return value;
  }
  return Object.fromEntries(
    Object.entries(value).map(([key, each]) => [key, tidy(each)]),
  );
}

/** One entry of `pluginConfig`, reduced to its settings. */
function entry<Shape extends Record<string, z.ZodType>>(
  plugin: PluginName,
  shape: Shape,
): z.ZodType<z.output<z.ZodObject<Shape>>> {
  const kind = `${plugin}Config`;
  const fields = Object.keys(shape).join(', ');
  const configuration = z.strictObject(
    {
      apiVersion: z
        .enum(['v1', 'autoscaling.openshift.io/v1'], { error: 'must be v1' })
        .optional(),
      kind: z.literal(kind, { error: `must be ${kind}` }).optional(),
      ...(shape as Record<string, z.ZodType>),
    },
    {
      error: ({ input }) =>
        `must be an object with ${fields}${
          typeof input === 'string' ? ', not text' : ''
        }`,
    },
  );
  const location = z.literal('', {
    error: 'names a file, which cannot be read; use configuration',
  });
  return z
    .strictObject(
      {
        configuration: z.preprocess(tidyValues, configuration),
        location: location.nullish(),
      },
      { error: 'must be an object with a configuration' },
    )
    .transform(value =>
      // Without the keys that were left blank, so that equal settings compare as equal.
      z.object(shape).parse(JSON.parse(JSON.stringify(value.configuration))),
    );
}

/** Not `z.never`, which as a catchall loses its message. */
const notConfigurable = z.custom<never>(() => false, {
  error: ({ path }) => {
    const what = {
      ours: 'must be written without its API group',
      'always-on': 'is built in and always on, but takes no configuration',
      off: 'is not on in a hosted cluster',
      unknown: 'is an unknown plugin',
    }[classifyPlugin(shortName(String(path?.at(-1))))];
    return `${what}; only ${OURS} can be configured`;
  },
});

const pluginConfig = z
  .object(
    {
      RunOnceDuration: entry('RunOnceDuration', deadlineShape).optional(),
      ClusterResourceOverride: entry('ClusterResourceOverride', overridesShape)
        .refine(percentages => Object.values(percentages).some(Boolean), {
          path: ['configuration'],
          error: 'must set at least one percentage above 0',
        })
        .optional(),
    },
    { error: 'must be an object with a key for each plugin' },
  )
  .catchall(notConfigurable)
  .transform(({ RunOnceDuration, ClusterResourceOverride }) => {
    const plugins: AdmissionPlugin[] = [];
    if (RunOnceDuration) {
      plugins.push({ plugin: 'RunOnceDuration', settings: RunOnceDuration });
    }
    if (ClusterResourceOverride) {
      plugins.push({
        plugin: 'ClusterResourceOverride',
        settings: ClusterResourceOverride,
      });
    }
    return plugins;
  });

const notNames = { error: 'must be a list of plugin names' };

const pluginOrderOverride = z
  .array(z.string(notNames).trim().overwrite(shortName), notNames)
  .superRefine((names, context) => {
    for (const name of new Set(names)) {
      if (classifyPlugin(name) === 'unknown') {
        context.addIssue(
          `names the unknown plugin ${JSON.stringify(name.slice(0, 80))}, ` +
            `which is neither built in nor one of ${OURS}`,
        );
      }
    }
  });

export const admissionShape = {
  pluginOrderOverride: z
    .preprocess(tidy, pluginOrderOverride.nullish())
    .optional(),
  pluginConfig: z.preprocess(tidy, pluginConfig.nullish()).optional(),
};

/** The `admissionConfig` of OpenShift 3. Each message completes a sentence that begins with its path. */
export const admissionSchema = z.strictObject(admissionShape, {
  error: 'must be an object with pluginConfig and pluginOrderOverride',
});

export type Admission = z.output<typeof admissionSchema>;
