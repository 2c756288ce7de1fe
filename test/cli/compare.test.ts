import { describe, expect, test } from 'vitest';
import { openCli } from '../support/cli.ts';

const A = 'Council approves new cycle lanes';
const B = 'New cycle lanes approved by council today';

describe('compare, in a folder with no settings', () => {
  test('gives its verdict on two texts, and why', async () => {
    const { slotline, json } = openCli({});
    expect((await slotline('compare', A, B)).stdout).toMatchInlineSnapshot(`
      "The same. B says nothing that A did not.
      In both:   Council, approves, new, cycle, lanes
      Only in B: today
      "
    `);
    expect(await json('compare', A, A)).toMatchObject({ ok: true, pairs: [{ rehash: true, score: 1 }] });
    expect(await slotline('compare', A, 'Rain')).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/^Different/),
    });
  });

  test('reads a file of pairs, passing over blank lines', async () => {
    const { slotline, json } = openCli({ 'pairs.tsv': `\ufeff${A}\t${B}\r\n\r\n"Post 1\tPost 2\r\n` });
    expect((await json('compare', '--pairs', 'pairs.tsv')).pairs).toMatchObject([
      { row: 1, rehash: true, verdict: 'same' },
      { row: 3, rehash: false, verdict: 'different', score: 0.35 },
    ]);
    expect((await slotline('compare', '--pairs', 'pairs.tsv')).stdout).toMatchInlineSnapshot(`
      "Line 1: The same. B says nothing that A did not.
      Line 3: Different. They have too little in common.
      1 the same, 0 resembling, 1 different.
      "
    `);
  });

  test('names every bad line', async () => {
    const { slotline } = openCli({ 'pairs.tsv': `${A}\n${A}\t${B}\n4\t${A}\t${B}\n` });
    const { code, stderr } = await slotline('compare', '--pairs', 'pairs.tsv');
    expect(code).toBe(1);
    expect(stderr).toMatch(/pairs.tsv:1: The line has no tabs.*\n.*pairs.tsv:3: The line has 2 tabs/);
  });

  test.each([[[]], [[A]], [[A, B, A]], [[A, '--pairs', 'pairs.tsv']]])(
    'calls %j wrong usage',
    async (args) => {
      expect(await openCli({}).slotline('compare', ...args)).toMatchObject({ code: 2 });
    },
  );
});
