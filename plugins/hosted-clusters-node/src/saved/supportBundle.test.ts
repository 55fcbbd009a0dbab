import { diagnose } from '../health';
import { CASE_NAMES, readCase } from '../health/__testUtils__/cases';
import { itemsIn } from './__testUtils__/read';
import { Collector } from './Collector';
import { diagnoseSaved } from './diagnoseSaved';
import {
  BUNDLE_CONTEXT,
  bundleFiles,
  readBundleContext,
} from './supportBundle';

function diagnoseBundle(files) {
  const collector = new Collector();
  for (const [path, guest] of [['management.json'], ['guest.json', '']]) {
    itemsIn(files[path] ?? '').forEach(item =>
      collector.add(item, { path, guest, inDump: true }),
    );
  }
  const context = readBundleContext(files[BUNDLE_CONTEXT]);
  return diagnoseSaved(
    { management: { ...collector.finish(), ...context } },
    context.takenAt,
  ).health;
}

describe('a support bundle', () => {
  it.each(CASE_NAMES)('of %s gives the same health', name => {
    const { snapshot, now } = readCase(name);
    const health = diagnose(snapshot, now);
    expect(diagnoseBundle(bundleFiles(snapshot, health, now))).toEqual(health);
  });

  it('keeps what was not seen, so that stale data is not healthy', () => {
    const { snapshot, now } = readCase('control-healthy');
    const stale = { ...snapshot, staleSince: now.toISOString() };
    expect(
      diagnoseBundle(bundleFiles(stale, diagnose(stale, now), now)),
    ).toMatchObject({
      status: 'unknown',
      stale: true,
    });
  });

  it("has no Secret's data, no password and no token", () => {
    const { snapshot, now } = readCase('control-healthy');
    const cluster = snapshot.management.find(
      ({ kind }) => kind === 'HostedCluster',
    );
    cluster.spec.configuration = {
      proxy: {
        httpProxy: 'http://bob:hunter2@proxy.example.com',
        httpsProxy: 'bob:hunter2 "x@proxy.example.com',
      },
    };
    snapshot.management.push({
      apiVersion: 'v1',
      kind: 'Secret',
      metadata: { name: 'pull', deletionTimestamp: now.toISOString() },
      stringData: { key: 'hunter2' },
    });
    snapshot.logs = [{ text: 'token=hunter2' }];

    const all = Object.values(
      bundleFiles(snapshot, diagnose(snapshot, now), now),
    ).join();

    expect(all).toContain('proxy.example.com');
    expect(all).not.toContain('hunter2');
  });
});
