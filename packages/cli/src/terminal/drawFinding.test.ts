import { drawFinding } from './drawFinding';
import { Page } from './Page';

describe('drawFinding', () => {
  it('names each object once, keeps both ends of a long quote, and counts what it leaves out', () => {
    const evidence = [...'abcdefgha'].map(name => ({
      object: `Pod ${name}`,
      detail: `first ${'word '.repeat(200)}last`,
    }));
    const page = new Page({ width: 1000, colour: false });
    drawFinding(page, {
      severity: 'error',
      summary: 'Down.',
      remedy: 'Mend it.',
      symptoms: [],
      evidence,
    });
    const text = page.toString();
    expect(text.match(/Pod \w/g)).toEqual(
      [...'abcdef'].map(name => `Pod ${name}`),
    );
    expect(
      text.match(/- first .{100,200} \[…\] .{100,200} last\n/g),
    ).toHaveLength(7);
    expect(text).toContain('and 2 more');
  });
});
