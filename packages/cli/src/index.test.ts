import { hostedCluster, NOW, operator, yaml } from './__testUtils__/objects';
import { runScript } from './__testUtils__/runScript';
import { scratch } from './__testUtils__/scratch';

const cwd = scratch()({ 'my hub.yaml': yaml(hostedCluster('cedar')) });

describe('scripts/cli', () => {
  it('takes a path from the current folder, and prints only the result', async () => {
    const { code, json } = await runScript(
      ['diagnose', '--management', 'my hub.yaml', '--now', NOW, '--json'],
      { cwd },
    );
    expect([code, json().findings[0].cause]).toEqual([
      1,
      'release-image-unreachable',
    ]);
  });

  it('passes standard input on', async () => {
    const { code, json } = await runScript(
      ['diagnose', '--guest', '-', '--json'],
      { cwd, stdin: yaml(operator('dns')) },
    );
    expect([code, json().status]).toEqual([0, 'healthy']);
  });

  it('exits with 2 and no result on unusable input', async () => {
    expect(
      await runScript(['diagnose', '--guest', 'absent'], { cwd }),
    ).toMatchObject({ code: 2, stdout: '' });
  });
});
