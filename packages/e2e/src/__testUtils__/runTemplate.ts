import { waitFor } from 'hosted-clusters-sandbox';
import type { TestPortal } from './startPortal';

export interface Task {
  id: string;
  status: 'processing' | 'completed' | 'failed' | 'cancelled';
  /** The log lines, and the error if there was one. */
  log: string;
  output?: {
    links?: { title: string; url?: string }[];
    text?: { title: string; content: string }[];
  };
}

/** Starts a template as the guest user, and gives the task's id. */
export async function startTask(
  portal: Pick<TestPortal, 'request'>,
  template: string,
  values: object,
  secrets?: Record<string, string>,
): Promise<string> {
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
  return (await started.json()).id;
}

/** Waits until a task has ended, or until its log has the text `until`. */
export async function followTask(
  portal: Pick<TestPortal, 'request'>,
  id: string,
  until?: string,
): Promise<Task> {
  const read = async (path: string) =>
    (await portal.request(`/api/scaffolder/v2/tasks/${id}${path}`)).json();
  const events = await waitFor(
    async () => {
      const all = await read('/events');
      return (
        all.some(
          ({ type, body }) =>
            type === 'completion' || (until && body.message?.includes(until)),
        ) && all
      );
    },
    { what: `the task ${id}`, timeoutMs: 120_000 },
  );
  return {
    id,
    status: (await read('')).status,
    log: events
      .flatMap(({ body }) =>
        [body.message ?? [], body.error?.message ?? []].flat(),
      )
      .join('\n'),
    output: events.at(-1).body.output,
  };
}

/** Runs a template as the guest user, to its end. */
export async function runTemplate(
  ...args: Parameters<typeof startTask>
): Promise<Task> {
  return followTask(args[0], await startTask(...args));
}
