import { Backoff } from './Backoff';

const waits = (backoff, count) =>
  Array.from({ length: count }, () => backoff.next());

describe('Backoff', () => {
  it('stays short in a short outage, and grows to its ceiling in a long one', () => {
    const all = waits(new Backoff({ atFirst: 4_000, atLast: 60_000 }), 2_000);

    expect(all[0]).toBeLessThanOrEqual(250);
    expect(Math.max(...all.slice(0, 12))).toBeLessThanOrEqual(4_000);
    expect(Math.min(...all.slice(-100))).toBeGreaterThanOrEqual(30_000);
    expect(Math.max(...all)).toBeLessThanOrEqual(60_000);
  });

  it('gives each client waits of its own', () => {
    const ceiling = { atFirst: 4_000, atLast: 4_000 };

    expect(waits(new Backoff(ceiling), 5)).not.toEqual(
      waits(new Backoff(ceiling), 5),
    );
  });

  it('begins afresh after a success', () => {
    const backoff = new Backoff({ atFirst: 4_000, atLast: 4_000 });
    waits(backoff, 10);
    backoff.reset();

    expect(backoff.next()).toBeLessThanOrEqual(250);
  });
});
