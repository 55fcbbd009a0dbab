import { hubSurvey, loadBalancer, node } from '../__testUtils__/hubSurvey';
import { CHECKS } from './CHECKS';

const check = changes => CHECKS.flatMap(each => each(hubSurvey(changes)));
const notOk = changes => check(changes).filter(({ result }) => result !== 'ok');

describe('the checks of a hub', () => {
  it("pass a ready hub, and give the operator's version and its releases, newest first", () => {
    expect(notOk()).toEqual([]);
    expect(check().map(({ message }) => message)).toEqual(
      expect.arrayContaining([
        'The operator runs (version v0.1.60, multicluster engine 2.9.1).',
        'It supports OpenShift 4.19, 4.18, 4.9.',
      ]),
    );
  });

  it.each([
    ['error', '--operator-namespace', { operator: 'absent' }],
    ['error', 'no available pod', { operator: { metadata: {} } }],
    ['warning', 'supported-versions', { supportedVersions: 'absent' }],
    [
      'warning',
      'kubectl create namespace clusters',
      { clustersNamespace: 'absent' },
    ],
    ['error', 'no StorageClass', { storageClasses: [] }],
    [
      'warning',
      'annotate storageclass slow',
      { storageClasses: [{ metadata: { name: 'slow' } }] },
    ],
    ['warning', 'no LoadBalancer Service', { services: [] }],
    ['warning', 'shop/api', { services: [loadBalancer('api')] }],
    ['warning', 'WildcardsAllowed', { ingressController: { metadata: {} } }],
    [
      'info',
      'SingleReplica',
      { nodes: [node(), node(), node({ unschedulable: true })] },
    ],
    [
      'warning',
      'tolerations',
      { nodes: [node({ taints: [{ effect: 'NoSchedule' }] })] },
    ],
    [
      'info',
      'kubevirt.io is not served',
      {
        apiGroups: hubSurvey().apiGroups.filter(
          group => group !== 'kubevirt.io',
        ),
      },
    ],
  ])('give one %s, with a fix, that says "%s"', (result, text, changes) => {
    const found = notOk(changes);
    expect(found).toMatchObject([{ result, fix: expect.any(String) }]);
    expect(JSON.stringify(found)).toContain(text);
  });

  it.each([
    'operator',
    'supportedVersions',
    'clustersNamespace',
    'nodes',
    'storageClasses',
    'services',
    'ingressController',
  ])('neither pass nor fail %s when it is forbidden', key => {
    expect(notOk({ [key]: 'hidden' })).toMatchObject([
      { result: 'warning', message: expect.stringMatching(/^Not checked/) },
    ]);
  });
});
