import { Terminal } from './Terminal';

function shown(draw, { env = {}, ...stdout } = {}) {
  let text = '';
  const write = more => (text += more);
  new Terminal({ env, stdout: { ...stdout, write } }).show(draw);
  return text;
}

describe('Terminal', () => {
  it('uses colour on a terminal only, and not under NO_COLOR', () => {
    const draw = page => page.line({ text: 'fine', style: 'green' });
    expect(shown(draw, { isTTY: true })).toBe('\x1b[32mfine\x1b[39m\n');
    expect(shown(draw, { isTTY: true, env: { NO_COLOR: '1' } })).toBe('fine\n');
    expect(shown(draw)).toBe('fine\n');
  });

  it('wraps beside the lead, and keeps a long word whole', () => {
    const url = `https://example.com/${'a'.repeat(50)}`;
    const text = shown(
      page => page.paragraph('Fix  ', `${'word '.repeat(10)}${url} end`),
      { columns: 50 },
    );
    expect(text.split('\n')).toEqual([
      `Fix  ${'word '.repeat(9).trim()}`,
      '     word',
      `     ${url}`,
      '     end',
      '',
    ]);
  });

  it('aligns a table by what is printed, not by what was sent', () => {
    const rows = [
      ['a\x1b[2J', '', 'x\ny'],
      ['long', '', 'z'],
    ];
    expect(shown(page => page.table(rows))).toBe('a     x y\nlong  z\n');
  });
});
