import type { ServerResponse } from 'node:http';
import { type LightRequest } from './LightRequest';
import { tooOld } from './listObjects';
import { selectorOf } from './selectorOf';
import type { Change } from './Shelf';

export function watchObjects(
  request: LightRequest,
  response: ServerResponse,
  bookmarkMs: number,
): void {
  const { cluster, kind, query } = request;
  const shelf = cluster.shelf(kind);
  const isSelected = selectorOf(request);
  const send = (type: string, object: object): void => {
    response.write(`${JSON.stringify({ type, object })}\n`);
  };
  const onChange = ({ version, before, after }: Change): void => {
    const wasIn = before && isSelected(before);
    if (after && isSelected(after)) {
      send(wasIn ? 'MODIFIED' : 'ADDED', after);
    } else if (wasIn) {
      const metadata = { ...before.metadata, resourceVersion: `${version}` };
      send('DELETED', { ...before, metadata });
    }
  };

  response.writeHead(200, { 'content-type': 'application/json' });
  response.flushHeaders();
  const from = Number(query.get('resourceVersion'));
  const missed = from
    ? from >= cluster.oldestVersion && shelf.changesSince(from)
    : cluster.list(kind).map(after => ({ version: 0, after }));
  if (!missed) {
    send('ERROR', tooOld(from));
    response.end();
    return;
  }
  missed.forEach(onChange);

  const bookmarks = setInterval(() => {
    if (query.get('allowWatchBookmarks') === 'true') {
      const metadata = { resourceVersion: `${cluster.version}` };
      send('BOOKMARK', {
        apiVersion: kind.apiVersion,
        kind: kind.kind,
        metadata,
      });
    }
  }, bookmarkMs);
  const seconds = Number(query.get('timeoutSeconds')) || 1800;
  const deadline = setTimeout(end, seconds * 1000);
  const watcher = { onChange, end };
  function end(): void {
    clearInterval(bookmarks);
    clearTimeout(deadline);
    shelf.watchers.delete(watcher);
    response.end();
  }
  shelf.watchers.add(watcher);
  response.once('close', end);
}
