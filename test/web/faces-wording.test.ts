import { globSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { REMEDIES } from '../../src/domain/problems/remedies.ts';
import { inWordsOf, remedy } from '../../src/domain/problems/sentence.ts';
import { createApp } from '../../src/faces/web/app.ts';
import { ROW_FIELDS } from '../../src/intake/row.ts';
import { offersOf } from '../../src/operations/offers.ts';
import { news, openWorld, post, problemsOf, slotAt } from '../support/world.ts';

const FLAG_OR_COMMAND = /(^|[\s(])--[a-z]|\bslotline [a-z]/;
const FIELDS = [...ROW_FIELDS, 'evidence', 'evidenceNote', 'force', 'next', 'update'];
const QUOTED_FIELD = new RegExp(`"(${FIELDS.join('|')})"`);
/** Besides those, anything set as code, and any name in camelCase or snake_case. */
const NOT_FOR_THE_CONSOLE = new RegExp(
  `${FLAG_OR_COMMAND.source}|${QUOTED_FIELD.source}|\`|\\b[a-z]+(_[a-z]|[A-Z])`,
);

const namesOn = (face) => offersOf(face).map(({ name }) => name);
const NO_TOOL = namesOn('http').filter((name) => name === 'approve' || !namesOn('mcp').includes(name));
const NOT_FOR_AGENTS = new RegExp(`\`(${NO_TOOL.join('|')})\`|/api/`);

test.each(Object.keys(REMEDIES))('the remedy %s is in the words of each face', (name) => {
  const said = (face) => inWordsOf(face, remedy(name, 'x'));
  expect(said('console')).not.toMatch(NOT_FOR_THE_CONSOLE);
  expect(said('upload')).not.toMatch(FLAG_OR_COMMAND);
  expect(said('http')).not.toMatch(FLAG_OR_COMMAND);
  expect(said('mcp')).not.toMatch(FLAG_OR_COMMAND);
  expect(said('mcp')).not.toMatch(NOT_FOR_AGENTS);
  expect(said('aws').replaceAll(' --aws`', '`')).toBe(said('cli'));
  expect(said('aws')).not.toMatch(/`slotline [^`]*(?<!--aws)`[ .,;]/);
});

test('no sentence that can reach the console has a flag, a command or a field typed into it', () => {
  const files = globSync('{console,src/domain,src/steps,src/operations/changes}/**/*.{ts,tsx}');
  const typed = files
    .filter((file) => !/problems[/\\](faces|\w+-remedies)\.ts$/.test(file))
    .flatMap((file) =>
      readFileSync(file, 'utf8')
        .replace(/\/\*.*?\*\/|(?<!:)\/\/[^\n]*|\.describe\(.*?\)[,.;]|\w+="[^"]*"/gs, '')
        .split('\n')
        .filter(
          (line) => FLAG_OR_COMMAND.test(line.replace(/var\(--|\(--\w+ /g, '')) || QUOTED_FIELD.test(line),
        )
        .map((line) => `${file}: ${line.trim()}`),
    );
  expect(files.length).toBeGreaterThan(100);
  expect(typed).toEqual([]);
});

/** Calls the API as a program does, or as the console does. */
function callerOf(world, headers = {}) {
  const signIn = { token: 'secret', scopes: ['read', 'write'] };
  const app = createApp({ runtime: () => world.runtime, signIn });
  return async (path, body) => {
    const response = await app.request(`http://localhost/api/${path}`, {
      method: body ? 'POST' : 'GET',
      headers: {
        host: 'localhost',
        authorization: 'Bearer secret',
        'content-type': 'application/json',
        ...headers,
      },
      body: body && JSON.stringify(body),
    });
    return response.json();
  };
}

const AS_CONSOLE = { 'slotline-face': 'console' };

test('one refusal has one code and one remedy, in the words of each face', async () => {
  const world = await openWorld('sqlite', { freshness: '12h' });
  await world.import([news('n', '2027-01-03T22:00:00Z'), 'a']);
  const move = { id: 'a', top: true };
  const refusal = (ending) => [
    {
      code: 'pushed_too_late',
      check: 'freshness',
      itemId: 'n',
      predictedAt: '2027-01-04T12:00:00Z',
      remedies: ['force'],
      message: expect.stringMatching(ending),
    },
  ];

  expect(await problemsOf(world.move(move))).toEqual(refusal(/ Pass --force to accept that\.$/));
  expect((await callerOf(world)('move', move)).problems).toEqual(
    refusal(/ Send "force": true to accept that\.$/),
  );
  expect((await callerOf(world, AS_CONSOLE)('move', move)).problems).toEqual(
    refusal(/the limit is 12 ?h\w*\.$/),
  );
});

test('a problem names the field at fault and the other item, and leaves what a user wrote alone', async () => {
  const world = await openWorld('sqlite');
  const title = 'Pass --force to "at"';
  await world.import([post('old', { title, text: 'Same', publishedAt: '2027-01-01T09:00Z' })]);

  const { problems } = await callerOf(world, AS_CONSOLE)('add', { rows: [{ title, text: 'Same' }] });
  expect(problems[0]).toMatchObject({
    code: 'same_text',
    field: 'text',
    other: { id: 'old', state: 'published', at: '2027-01-01T09:00:00Z', text: title },
    remedies: ['allow_repeat'],
    message: expect.stringContaining(title),
  });
});

test('whatever is wrong with a form, and whatever befell a slot, the console is told in its own words', async () => {
  const world = await openWorld('sqlite', { maxSubstitutes: 0 });
  const call = callerOf(world, AS_CONSOLE);
  const source = { url: 'https://example.com/s' };
  await world.import([post('pinned', { at: '2027-01-04T08:30Z' }), 'a']);
  await world.hold({ id: 'pinned' });
  await world.runUntil('2027-01-04T08:59Z');
  world.changeSettings({ approval: true });
  await world.runUntil('2027-01-04T09:01Z');

  const rows = [
    { text: 'Past', at: '2027-01-01T09:00' },
    { text: 'No hour', at: '2027-01-09' },
    { text: 'No time', plannedFor: '03/04/2027' },
    { text: 'Two lanes', at: '2027-01-09T09:00', reserve: true },
    { text: 'No evidence', source },
    { text: 'No note', source: { ...source, evidence: 'manual', publishedAt: '2027-01-04' } },
    { text: 'No date', source: { ...source, evidence: 'manual', evidenceNote: 'Seen' } },
    { text: 'Bad date', source: { ...source, evidence: 'manual', publishedAt: 'soon' } },
    { text: 'Wordy', allowRepeat: 'x'.repeat(501) },
    { text: 'Orphan', sequel_to: 'nothing', announces: 'nothing' },
    { text: 'Post a' },
    { id: 'a', text: 'Taken' },
  ];
  const { problems } = await call('add', { rows });
  const { slot, events } = await call(`trail?id=${slotAt('2027-01-04T09:00Z')}`);
  const sentences = [
    ...problems.map(({ message }) => message),
    ...(await call('release', { id: 'pinned' })).problems.map(({ message }) => message),
    ...(await call('hold', { id: 'nothing' })).problems.map(({ message }) => message),
    ...(await call('forecast')).waiting.map(({ reason }) => reason),
    ...(await call('trail?id=a')).events.map(({ reason }) => reason),
    ...events.map(({ reason }) => reason),
    slot.detail,
  ];

  expect(new Set(problems.map(({ row }) => row)).size).toBe(rows.length);
  expect(events.at(-1)).toMatchObject({
    code: 'substitutes_exhausted',
    objection: { code: 'not_approved', waits: true, title: 'not approved', remedies: ['approve'] },
  });
  expect(sentences.filter((sentence) => NOT_FOR_THE_CONSOLE.test(sentence))).toEqual([]);
});
