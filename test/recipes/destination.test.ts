import { spawnSync } from 'node:child_process';
import {
  appendFileSync,
  cpSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { buildSync } from 'esbuild';
import sharp from 'sharp';
import { beforeAll, expect, test } from 'vitest';
import { openCli } from '../support/cli.ts';
import { openService } from '../support/receiver.ts';

const copy = mkdtempSync(join(tmpdir(), 'slotline-recipe-'));
const load = createRequire(join(copy, 'package.json'));

// The recipe, on a copy of the source: one folder, which is noticeboard/, and one line in the list.
beforeAll(() => {
  for (const path of ['src', 'console', 'infra', 'statemachines', 'package.json', 'tsconfig.json']) {
    cpSync(path, join(copy, path), { recursive: true });
  }
  symlinkSync(resolve('node_modules'), join(copy, 'node_modules'));
  cpSync('test/recipes/noticeboard', join(copy, 'src/destinations/noticeboard'), { recursive: true });
  appendFileSync(
    join(copy, 'src/destinations/kinds.ts'),
    "export { noticeboard } from './noticeboard/index.ts';\n",
  );
  return () => rmSync(copy, { recursive: true });
});

const settingsFor = (destination) => ({
  channels: { hall: { timezone: 'Asia/Tokyo', slots: ['09:00'], destination } },
});

/** The copy's command line, with a channel on a board that lists in `notices` what is pinned up. */
async function openBoard(changes = {}) {
  const notices = new Map();
  const { origin } = await openService(({ method, url, headers, body }) => {
    if (headers.key !== 'brass') return [401];
    if (method === 'PUT') notices.set(url.pathname, JSON.parse(body));
    return [notices.has(url.pathname) ? 200 : 404];
  });
  const env = { NOTICEBOARD_KEY: 'brass' };
  const destination = { type: 'noticeboard', board: 'hall', service: origin, ...changes };
  const picture = sharp({ create: { width: 64, height: 32, channels: 3, background: 'red' } });
  const files = {
    'slotline.yaml': JSON.stringify(settingsFor(destination)),
    'cat.png': await picture.png().toBuffer(),
  };
  const cli = openCli(files, env, load('./src/faces/cli/program.ts').runCli);
  const importRow = (row) => {
    cli.write('rows.jsonl', JSON.stringify(row));
    return cli.json('import', 'rows.jsonl');
  };
  return { ...cli, importRow, env, notices };
}

const CAT = { path: 'cat.png', alt: 'A cat' };

test('a post with an image is taken in, previewed, and pinned up in its slot', async () => {
  const { importRow, slotline, json, clock, notices } = await openBoard();
  // Far longer than Bluesky would take, but five words.
  const text = `Lost: one cat, called ${'Z'.repeat(400)}`;

  expect(await importRow({ id: 'cat', text, images: [CAT] })).toMatchObject({ added: 1 });
  expect((await slotline('preview', 'cat')).stdout).toContain(`${text}\n  picture  A cat`);
  expect(notices.size).toBe(0);

  await slotline('run', '--once');
  clock.set('2027-01-04T00:00:00Z');
  await slotline('run', '--once');
  expect((await json('queue', '--state', 'published')).items).toMatchObject([{ id: 'cat' }]);
  expect([...notices.values()]).toMatchObject([{ text, pictures: [{ alt: 'A cat' }] }]);
  const [{ pictures }] = notices.values();
  expect(await sharp(Buffer.from(pictures[0].base64, 'base64')).metadata()).toMatchObject({
    width: 16,
    height: 8,
  });
});

test.each([
  [{ text: 'One two three four five six' }, 'is 6 words long, and the noticeboard takes 5. Cut 1.'],
  [{ text: 'Two cats', images: [CAT, CAT] }, 'has 2 images, and the noticeboard takes 1.'],
  [{ text: 'First', thread: ['Second'] }, 'the noticeboard, which does not take "thread".'],
  [{ text: 'Hush', replies: 'nobody' }, 'the noticeboard, which does not take "replies".'],
])('intake refuses %j by the rules of the kind', async (row, words) => {
  const { importRow } = await openBoard();

  expect((await importRow(row)).problems).toMatchObject([
    { check: 'length', message: expect.stringContaining(words) },
  ]);
});

test('the doctor and login try its key', async () => {
  const { json, slotline, env } = await openBoard();
  const login = async () => (await json('doctor')).checks.find(({ check }) => check === 'login');

  expect(await login()).toMatchObject({ status: 'ok', message: 'the hall board: The key fits.' });
  expect(await json('login')).toMatchObject({ place: 'the hall board' });
  env.NOTICEBOARD_KEY = 'tin';
  expect(await login()).toMatchObject({ status: 'fail', fix: expect.stringContaining('NOTICEBOARD_KEY') });
  expect((await slotline('login')).stderr).toContain('The key does not fit.');
});

test('the settings know its name and its fields, and a deployment that it cannot run on AWS', async () => {
  const complaint = async (changes) => (await (await openBoard(changes)).slotline('queue')).stderr;
  const { checkDeployable } = load('./infra/deployable.ts');

  expect(await complaint({ type: 'pinboard' })).toContain('noticeboard');
  expect(await complaint({ keyEnvv: 'KEY' })).toContain('Did you mean "keyEnv"?');
  expect(() => checkDeployable(settingsFor({ type: 'noticeboard', board: 'hall' }))).toThrow(
    'the noticeboard cannot be used on AWS, where the hall cannot be reached',
  );
});

test("the console's bundle has the rules of every kind", () => {
  const outfile = join(copy, 'console-rules.mjs');
  buildSync({ entryPoints: [join(copy, 'console/data/rules.ts')], bundle: true, format: 'esm', outfile });
  const { rulesOf } = load(outfile);

  for (const [type, { rules }] of load('./src/destinations/index.ts').KINDS) {
    expect(rulesOf({ destination: { type } }).name).toBe(rules.name);
  }
  const { limits } = rulesOf({ destination: { type: 'noticeboard' } });
  expect(limits.text.measure('Three short words')).toEqual({ used: 3, limit: 5, unit: 'words' });
});

test('it compiles, and would not without its limits or its word on images', () => {
  const folder = join(copy, 'src/destinations/noticeboard');
  const rules = readFileSync(join(folder, 'rules.ts'), 'utf8');
  writeFileSync(join(folder, 'no-limit.ts'), rules.replace(/ {4}text: .*\n/, ''));
  writeFileSync(join(folder, 'no-images.ts'), rules.replace("images: 'sends',", ''));
  writeFileSync(join(folder, 'tsconfig.json'), '{ "extends": "../../../tsconfig.json", "include": ["."] }');

  const { stdout } = spawnSync(resolve('node_modules/.bin/tsc'), ['--noEmit'], {
    cwd: folder,
    encoding: 'utf8',
  });
  expect(stdout.trim().split('\n')).toEqual([
    expect.stringMatching(/^no-images\.ts.*'images' is missing/),
    expect.stringMatching(/^no-limit\.ts.*'text' is missing/),
  ]);
});
