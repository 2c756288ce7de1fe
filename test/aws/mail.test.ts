import { expect, test } from 'vitest';
import { NOTICE_KINDS } from '../../src/domain/notices/notice.ts';
import { HOUR, MINUTE } from '../../src/domain/time.ts';
import { mailFor } from '../../src/hosts/aws/mail.ts';

const TIME = Date.parse('2027-01-04T09:00:00Z');
const slotId = `${'c'.repeat(40)}-20270104T090000Z`;
const mail = (kind, at = TIME - HOUR, repeat = undefined) =>
  mailFor({ kind, at, slotId, repeat, message: '一行目\n二行目' }, 'S'.repeat(40));

test.each(NOTICE_KINDS)('the subject of %s is one that SNS takes, even for the longest names', (kind) => {
  expect(mail(kind)).toEqual({
    Subject: expect.stringMatching(/^[ -~]{1,99}$/),
    Message: expect.stringContaining('一行目\n二行目'),
  });
});

test('a cause that was reported already is no email, and nor is a warning that comes too late to act on', () => {
  expect([mail('breach', TIME, true), mail('no_stock', TIME - 2 * MINUTE)]).toEqual([undefined, undefined]);
});
