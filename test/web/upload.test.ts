import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeXlsx } from 'hucre';
import { expect, test } from 'vitest';
import * as z from 'zod';
import { answerEvent } from '../../src/hosts/aws/console/function-url.ts';
import { openApi } from './client.ts';

async function openUploads(storeKind = 'sqlite') {
  const api = await openApi(storeKind);
  const upload = async (query, body, headers = {}) => {
    const response = await api.agent.send(`upload?${query}`, { method: 'POST', body, headers });
    return { status: response.status, ...(await response.json()) };
  };
  const queued = async () => (await api.world.queue({ state: ['queued'] })).items.map(({ text }) => text);
  return { ...api, upload, queued };
}

const outcomes = ({ rows }) => rows.map(({ row, outcome, text }) => [row, outcome, text]);

const workbook = (sheets) =>
  writeXlsx({ sheets: Object.entries(sheets).map(([name, text]) => ({ name, rows: [['Text'], [text]] })) });

test('a dry run says where each row would land, and the same file twice is taken once', async () => {
  const { agent, upload, queued } = await openUploads();
  const file = 'Text,at\nBackups are hopes,\nCertificates expire on weekends,2027-01-06 10:00\n';

  const planned = await upload('name=plan.csv&dryRun=true', file);
  expect(planned.rows).toMatchObject([
    { row: 2, outcome: 'added', item: { predictedAt: '2027-01-04T09:00:00Z' } },
    { row: 3, outcome: 'added', item: { predictedAt: '2027-01-06T10:00:00Z', lane: 'pinned' } },
  ]);
  expect(await queued()).toEqual([]);
  const { paths } = await agent.get('openapi.json');
  z.fromJSONSchema(paths['/api/upload'].post.responses[200].content['application/json'].schema).parse(
    planned,
  );

  expect(await upload('name=plan.csv', file)).toMatchObject({ added: 2 });
  expect(await upload('name=plan.csv', file)).toMatchObject({ added: 0, skipped: 2 });
  expect((await upload('name=plan.csv&dry-run=true', file)).status).toBe(400);
});

test('where approval is asked for, a dry run says where rows would land with it, and approves none', async () => {
  const { world, upload } = await openUploads();
  world.changeSettings({ approval: true });
  await world.import(['earlier']);
  const file = 'Text,at\nBackups are hopes,\nToo late,2020-01-01 09:00\n';

  expect((await upload('name=a.csv&dryRun=true&partial=true', file)).rows).toMatchObject([
    { item: { predictedAt: null }, onceApprovedAt: '2027-01-04T12:00:00Z' },
    { outcome: 'refused' },
  ]);
  await upload('name=a.csv&partial=true', file);
  expect((await world.queue()).items).toMatchObject([{ approved: false }, { approved: false }]);
});

test('one bad row refuses the file, unless the caller asks for the rest', async () => {
  const { upload, queued } = await openUploads();
  const file = [
    '{"text": "Backups are hopes"}',
    '{"text": ',
    '{"id": "late", "text": "Too late", "at": "2020-01-01T09:00"}',
    '{"text": "What came after", "sequel_to": "late", "relation": "continuation"}',
    '{"text": "Name an alert well"}',
  ].join('\n');

  expect(await upload('name=a.jsonl', file)).toMatchObject({ status: 422 });
  expect(await queued()).toEqual([]);
  expect((await upload('name=a.jsonl&partial=true&sync=true', file)).status).toBe(400);

  expect(outcomes(await upload('name=a.jsonl&partial=true', file))).toEqual([
    [1, 'added', 'Backups are hopes'],
    [2, 'refused', ''],
    [3, 'refused', 'Too late'],
    [4, 'refused', 'What came after'],
    [5, 'added', 'Name an alert well'],
  ]);
  expect(await queued()).toEqual(['Backups are hopes', 'Name an alert well']);
});

test('a column that is not understood refuses every row, until it is named', async () => {
  const { upload, queued } = await openUploads();
  const file = 'Text,"Due, roughly"\nBackups are hopes,2027-02-01\n';

  const { problems } = await upload('name=a.csv&partial=true', file, { 'slotline-face': 'console' });
  expect(problems).toMatchObject([
    { field: 'Due, roughly', message: expect.stringMatching(/or leave it out\.$/) },
  ]);
  expect(await queued()).toEqual([]);
  expect(await upload('name=a.csv&ignoreColumn=Due,%20roughly', file)).toMatchObject({ added: 1 });
});

test.each(['plan.csv', 'plan (1).csv'])(
  'a corrected row in %s never leaves its old form to go out',
  async (name) => {
    const { upload, queued } = await openUploads();
    const fileOf = (...texts) => ['Text', ...texts].join('\n');
    const [kept, other, gone] = ['Name an alert well', 'Small pull requests get read', 'Flags need an end'];
    await upload('name=plan.csv', fileOf(kept, 'The meetup is on Tuesday at the library', other, gone));
    const corrected = fileOf(kept, 'The meetup is on Thursday at the library', other);

    const { problems } = await upload(`name=${name}`, corrected);
    expect(problems).toMatchObject([{ row: 3, remedies: ['replace_old_form'] }]);
    expect(await upload(`name=${name}&sync=true`, corrected)).toMatchObject({ updated: 1, cancelled: 1 });
    expect(await queued()).toEqual([kept, 'The meetup is on Thursday at the library', other]);
  },
);

test("neither its name nor a row opens one of the server's files, and a reader may not upload", async () => {
  const { world, as, upload, queued } = await openUploads();
  const path = join(world.dir, 'private.csv');
  writeFileSync(path, 'Text\nPrivate\n');
  const read = [];
  world.runtime.readFile = async (path) => read.push(path);

  expect((await upload(`name=${path}`, '')).problems).toMatchObject([{ code: 'no_rows' }]);
  const row = JSON.stringify({ text: 'Look', images: [{ path, alt: 'A file' }] });
  expect((await upload('name=a.jsonl', row)).problems[0].message).toContain('only on the command line');
  expect(read).toEqual([]);
  expect((await (await as('reader', 'read')).post('upload?name=a.json', { text: 'Hi' })).status).toBe(403);
  expect(await queued()).toEqual([]);
});

test("a workbook comes whole through a function URL, and its sheet is the caller's to choose", async () => {
  const { app, agent, queued } = await openUploads('dynamodb');
  const bytes = await workbook({ May: 'Backups are hopes', Ideas: 'Not yet' });
  const upload = async (rawQueryString) => {
    const { body } = await answerEvent(app, {
      version: '2.0',
      rawPath: '/api/upload',
      rawQueryString,
      headers: { host: 'localhost', authorization: `Bearer ${agent.token}` },
      requestContext: { domainName: 'localhost', http: { method: 'POST' } },
      body: Buffer.from(bytes).toString('base64'),
      isBase64Encoded: true,
    });
    return JSON.parse(body);
  };

  expect(await upload('name=plan.xlsx')).toMatchObject({ ok: false, sheets: ['May', 'Ideas'] });
  expect(await upload('name=plan.xlsx&sheet=May')).toMatchObject({ added: 1 });
  expect(await queued()).toEqual(['Backups are hopes']);
});
