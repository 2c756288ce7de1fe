import type { Objection } from '../../../domain/gates/gate.ts';
import { type Finding, finding } from '../../../domain/problems/finding.ts';
import { technical } from '../../../domain/problems/sentence.ts';
import type { Migration } from '../migration.ts';
import { codeOf, sentenceFrom } from './format-1-sentences.ts';

interface OldEntry {
  reason: string;
  check?: string;
  to?: string;
}

/** What a slot's entry put before a gate's sentence, and after it. */
const OBJECTED = /^(Passed over|Put back|Excluded by the filter|Refused)\. /;
const GAVE_UP = / The slot may not search again \(maxSubstitutes is \d+\)\.$/;

const findingFrom = ({ reason, check, to }: OldEntry): Finding =>
  finding(codeOf(reason, { check, to }), sentenceFrom(reason), { check });

function objectionIn({ reason, check }: OldEntry): Objection | undefined {
  if (!check) return undefined;
  const found = findingFrom({ reason: reason.replace(OBJECTED, '').replace(GAVE_UP, ''), check });
  if (/^(Passed over|Put back)\. /.test(reason)) return { ...found, check, action: 'wait' };
  return { ...found, check, action: found.code === 'stale' ? 'expire' : 'hold' };
}

function slotEvent({ reason, ...rest }: OldEntry) {
  const entry = { reason, ...rest };
  const count = /^(\d+) more candidates? /.exec(reason)?.[1];
  return { ...rest, ...findingFrom(entry), objection: objectionIn(entry), count: count && Number(count) };
}

interface OldSlot {
  state: string;
  detail: string;
  check?: string;
  reason?: string;
  trouble?: { cause: string; reason: string };
}

function slot({ trouble, ...rest }: OldSlot) {
  const { code, parts } = findingFrom({ reason: rest.detail, check: rest.check, to: rest.state });
  return { ...rest, code: rest.reason ?? code, parts, trouble: trouble && troubleFrom(trouble) };
}

const troubleFrom = ({ reason, ...rest }: NonNullable<OldSlot['trouble']>) => ({
  ...rest,
  ...(rest.cause === 'login_failed' ? technical(reason, 'The login failed.') : sentenceFrom(reason)),
});

/**
 * Format 1 stored a sentence as `reason`, in the command line's words. Each becomes a `message`, word for word,
 * with a code, and with parts so that other faces can reword its advice.
 */
export const codes: Migration = {
  format: 2,
  rows: {
    slot,
    slotEvent,
    item: ({ check, reason, ...item }: Partial<OldEntry>) => ({
      ...item,
      setAside: reason === undefined ? undefined : findingFrom({ reason, check }),
    }),
    itemEvent: ({ reason, ...rest }: OldEntry) => ({
      ...rest,
      ...findingFrom({ reason, check: rest.check }),
    }),
    notice: (notice: { message: string; advice?: string }) => ({
      ...notice,
      ...sentenceFrom(notice.message),
      adviceParts: sentenceFrom(notice.advice ?? '').parts,
    }),
  },
};
