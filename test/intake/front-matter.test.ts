import * as fc from 'fast-check';
import { stringify as toToml } from 'smol-toml';
import { expect, test } from 'vitest';
import { stringify as toYaml } from 'yaml';
import { splitFrontMatter } from '../../src/intake/articles/front-matter.ts';

const SEEDED = { seed: 7, numRuns: 150 };
const pieces = [
  '---',
  '+++',
  '\n',
  '\r\n',
  '\r',
  '{',
  '}',
  '"a":',
  'a: ',
  '"',
  '\\',
  '# ',
  'é',
  ' ',
  '[',
  '*',
];
const tangle = fc.array(fc.constantFrom(...pieces), { maxLength: 20 }).map((parts) => parts.join(''));

const WRITERS = [
  (fields) => `---\n${toYaml(fields)}---\n`,
  (fields) => `+++\n${toToml(fields)}\n+++\n`,
  (fields) => `${JSON.stringify(fields, null, 2)}\n`,
];

test('fields and body come back, in any language and with any line ending', async () => {
  const fields = fc.record({ title: fc.string(), draft: fc.boolean(), tags: fc.array(fc.string()) });
  const ending = fc.constantFrom('\n', '\r\n', '\r');
  await fc.assert(
    fc.property(fields, fc.constantFrom(...WRITERS), ending, tangle, (fields, write, ending, body) => {
      const frontMatter = write({ ...fields }).replaceAll('\n', ending);
      expect(splitFrontMatter(`${frontMatter}Body${body}`)).toEqual({ frontMatter, fields });
    }),
    SEEDED,
  );
});

test('any text gives its own start as front matter, or a reason', async () => {
  await fc.assert(
    fc.property(fc.constantFrom('', '---\n', '+++\r', '{"a":'), tangle, (start, rest) => {
      const parts = splitFrontMatter(start + rest);
      if (typeof parts === 'string') expect(parts).toMatch(/^The front matter/);
      else expect((start + rest).startsWith(parts.frontMatter)).toBe(true);
    }),
    SEEDED,
  );
});
