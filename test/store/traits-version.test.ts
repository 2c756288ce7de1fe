import { expect, test } from 'vitest';
import { checksumOf } from '../../src/domain/checksum.ts';
import { hintKeys, lookupKeys } from '../../src/domain/sameness/keys.ts';
import { pieceOf } from '../../src/domain/sameness/piece.ts';
import { TRAITS_VERSION } from '../../src/domain/sameness/version.ts';
import { readSettings } from '../../src/settings/file.ts';
import { FIXTURE } from '../support/format-1.ts';

/** What each version derives from the samples. A line is added with each version, and never changed. */
const CHECKSUMS = {
  2: 'deeba1a3343131af6b1a1ffa',
  3: '57260869de5ad033b645773f',
  4: 'f90e7f0bb16175503008eb52',
  5: '71a8637082122ef6dcbcf806',
  6: '81477441ca71a21cba322b4b',
};

const SAMPLES = [
  { text: 'The harbour ferry will run all night from next month, the council announced' },
  {
    text: "3/10: Why we DON'T use Postgres 16.2 \u2014 it's slower\u2026 \u{1F422} #databases @ana.example.com",
  },
  { text: 'Read it at https://www.Example.com/a/?utm_source=x#part' },
  {
    text: '\u6771\u4eac\u304b\u3089\u3001\u304a\u306f\u3088\u3046\u3054\u3056\u3044\u307e\u3059 (\u5f8c\u7de8)',
  },
  { text: 'Cafe\u0301  prices rose by 4,5 % in Z\u00fcrich', topic: 'prices', covers: ['The 2026 survey'] },
  { text: "Bak: https://example.com/haber'den;https://example.org\uc5d0\uc11c" },
  { text: 'News', source: { url: 'https://example.com/news#top' }, allowRepeat: 'A correction' },
  { text: '', images: [{ path: 'square.png', alt: 'Red' }] },
  { text: 'A red square', images: [{ path: 'square.png', alt: 'Red' }], thread: [{ text: 'And its story' }] },
  { text: 'It runs while you sleep.', title: 'Cron at night', summary: 'Jobs after dark', tags: ['cron'] },
  { text: Array.from({ length: 400 }, (_, n) => `Sentence ${n} speaks of thing${n % 90}.`).join(' ') },
];

test('pieces, lookup keys and hints change only with their version', () => {
  const { topics, channels } = readSettings(FIXTURE).settings;
  const derived = [...channels.values()].flatMap((channel) =>
    SAMPLES.map((content) => [
      pieceOf({ id: 'a', content }, channel, 0),
      lookupKeys({ content }, channel, topics),
      hintKeys({ content }, channel, topics),
    ]),
  );
  const advice = 'Stored histories would stop matching. Raise TRAITS_VERSION, and add its checksum here.';
  expect(checksumOf(derived), advice).toBe(CHECKSUMS[TRAITS_VERSION]);
});
