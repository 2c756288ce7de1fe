import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { forAws } from '../../src/domain/notices/notice.ts';
import { worded } from '../../src/domain/problems/finding.ts';
import { upgrade } from '../../src/store/migrations/upgrade.ts';

const { trails } = JSON.parse(
  readFileSync(new URL('../fixtures/format-1/expected.json', import.meta.url), 'utf8'),
);

test("every entry of the fixture's trails gets a code of its own, and keeps its sentence", () => {
  for (const [id, events] of Object.entries(trails)) {
    for (const event of events) {
      const entry = upgrade(/\d{6}Z$/.test(id) ? 'slotEvent' : 'itemEvent', event, 1);
      expect(entry.code, event.reason).not.toBe('noted');
      expect(entry.message).toBe(event.reason);
    }
  }
});

test('an old entry gives up what there was against the item, and each face rewords its advice', () => {
  const reason = 'Passed over. It is not approved. `slotline approve a b` lets it go out.';
  const entry = upgrade('slotEvent', { to: 'scheduled', itemId: 'a b', check: 'approval', reason }, 1);

  expect(entry).toMatchObject({ code: 'passed_over', objection: { code: 'not_approved', action: 'wait' } });
  expect(worded('cli', entry).message).toBe(reason);
  expect(worded('console', entry.objection).message).toBe('It is not approved. Approve it in the queue.');
});

test('an old count of candidates becomes a number', () => {
  const old = { to: 'substitute_search', reason: '12 more candidates were excluded.' };
  expect(upgrade('slotEvent', old, 1)).toMatchObject({ code: 'more_excluded', count: 12 });
});

test('an old draft is still known for one, so finishing it will release it', () => {
  const added = { to: 'held', reason: 'Imported as a draft.' };
  const item = upgrade('item', { state: 'held', reason: 'It is marked as a draft.', added }, 1);
  expect(item).toMatchObject({ setAside: { code: 'draft' }, added: { code: 'draft' } });
});

test('an old notice that is still in the outbox of a stack tells its reader to add --aws', () => {
  const advice =
    'Put the login right; `slotline login posts` checks it. The slot keeps trying until its deadline.';
  const notice = upgrade('notice', { kind: 'login_failed', message: 'Refused.', advice }, 1);
  expect(forAws(notice).advice).toBe(advice.replace('posts`', 'posts --aws`'));
});
