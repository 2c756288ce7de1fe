import { afterEach, expect, test, vi } from 'vitest';
import { Random } from '../../dev/simulation/random.ts';
import { circlesOf } from '../../src/domain/gates/circles.ts';
import { citation } from '../../src/domain/gates/citation.ts';
import { readTable } from '../../src/intake/sheet/table.ts';
import { openWorld, problemsOf } from '../support/world.ts';

afterEach(() => vi.restoreAllMocks());

test('no long run of combining marks is given to `normalize`, which would sort it in quadratic time', async () => {
  const world = await openWorld('sqlite');
  const { normalize } = String.prototype;
  let longest = 0;
  // A spy would keep each call, and this is all that is wanted of them.
  String.prototype.normalize = function (form) {
    for (const run of this.split(/\P{M}|\u034f/u)) longest = Math.max(longest, run.length);
    return longest > 30 ? String(this) : normalize.call(this, form);
  };
  const text = `a${'\u0301'.repeat(72_000)}${'\u0316'.repeat(72_000)}`;
  try {
    await world.import([{ id: 'marks', text }]);
    expect((await world.queue({ search: text.slice(0, 100) })).items).toMatchObject([{ id: 'marks' }]);
    expect(await problemsOf(world.import([{ id: 'again', text }]))).toMatchObject([{ code: 'same_text' }]);
  } finally {
    String.prototype.normalize = normalize;
  }
  expect(longest).toBe(30);
});

test('a row of 20 MB of commas is refused before its cells are made', () => {
  const text = `text,at\nhello${','.repeat(20_000_000)}\n`;
  const before = process.memoryUsage().heapUsed;
  expect(() => readTable(text, 'wide.csv', ',')).toThrow('The row is over 1 MB');
  // Twenty million cells would take 160 MB for their pointers alone.
  expect(process.memoryUsage().heapUsed - before).toBeLessThan(80_000_000);
});

const chain = (length, isRing) =>
  Array.from({ length }, (_, index) => ({
    id: `s${index}`,
    text: `Part ${index}`,
    ...((index > 0 || isRing) && { sequel_to: `s${(index || length) - 1}`, relation: 'continuation' }),
  }));

test.each([
  ['chain', 0],
  ['ring', 1],
])('a %s of sequels twice as long has its links followed twice as often', async (_, circular) => {
  const follows = vi.spyOn(citation, 'follows');
  const counts = [];
  for (const length of [100, 200]) {
    const world = await openWorld('sqlite');
    const { problems = [] } = await world.import(chain(length, circular)).catch((error) => error);
    expect(problems.filter(({ code }) => code === 'circular')).toHaveLength(circular * length);
    counts.push(follows.mock.calls.length);
    follows.mockClear();
  }
  expect(counts[1] / counts[0]).toBeCloseTo(2, 0);
});

test('two ids share a circle just when each leads to the other', () => {
  const random = new Random(1);
  const ids = [...'abcdefgh'];
  for (let round = 0; round < 200; round++) {
    const links = new Map(ids.map((id) => [id, ids.filter(() => random.chance(0.18))]));
    const leadsTo = (from, to) => {
      const reached = new Set([from]);
      for (const id of reached) for (const next of links.get(id)) reached.add(next);
      return reached.has(to);
    };
    const leaders = circlesOf(ids, (id) => [...links.get(id)]);
    const pairs = (holds) => ids.flatMap((a) => ids.filter((b) => holds(a, b)).map((b) => a + b));
    expect(pairs((a, b) => leaders.get(a) === leaders.get(b))).toEqual(
      pairs((a, b) => leadsTo(a, b) && leadsTo(b, a)),
    );
  }
});
