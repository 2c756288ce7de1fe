import { expect, test } from 'vitest';
import { answerEvent } from '../../src/hosts/aws/console/function-url.ts';
import { callUrl } from '../support/aws/function-url.ts';

// Under 6 MB as it stands, and over once the result's own JSON has escaped it again.
const quotes = '"'.repeat(2_000_000);
const answering = (status) => (event) =>
  answerEvent({ fetch: () => Response.json({ quotes }, { status }) }, event);

test.each([
  [200, 502, 'succeeded'],
  [422, 422, 'was refused'],
])('a %i that Lambda could not carry is a %i that says the request %s', async (given, status, outcome) => {
  expect(await callUrl(answering(given), '/api/queue')).toMatchObject({
    status,
    json: { ok: false, problems: [{ check: 'answer-too-large', message: expect.stringContaining(outcome) }] },
  });
});

test('the same answer fits for a caller who accepts gzip', async () => {
  const { status, json } = await callUrl(answering(200), '/', { headers: { 'accept-encoding': 'gzip' } });
  expect([status, json.quotes === quotes]).toEqual([200, true]);
});
