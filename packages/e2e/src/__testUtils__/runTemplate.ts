import { waitFor } from 'hosted-clusters-sandbox';
import type { TestPortal } from './startPortal';

export interface FinishedTask {
  id: string;
  status: 'completed' | 'failed' | 'cancelled';
  /** The log lines, and the error if there was one. */
  log: string;
  output?: {
    links?: { title: string; url?: string }[];
    text?: { title: string; content: string }[];
  };
}

/** Runs a template as the guest user, to its end. */
export async function runTemplate(
  portal: TestPortal,
  template: string,
  values: object,
  secrets?: Record<string, string>,
): Promise<FinishedTask> {
  const started = await portal.request('/api/scaffolder/v2/tasks', {
    templateRef: `template:default/${template}`,
    values,
    secrets,
  });
  if (!started.ok) {
    throw new Error(
      `The task was refused with ${started.status}: ${await started.text()}`,
    );
  }
  const { id } = await started.json();
  const read = async (path: string) =>
    (await portal.request(`/api/scaffolder/v2/tasks/${id}${path}`)).json();

  const events = await waitFor(
    async () => {
      const all = await read('/events');
      return all.some(({ type }) => type === 'completion') && all;
    },
    { what: `the task of ${template}`, intervalMs: 250, timeoutMs: 120_000 },
  );
  return {
    id,
    status: (await read('')).status,
    log: events
      .map(({ body }) => [body.message, body.error?.message].join('\n'))
      .join('\n'),
    output: events.at(-1).body.output,
  };
}
