import { EVIDENCE_KINDS } from '../items/source.ts';
import type { Advice } from './faces.ts';

/** What a person or an agent can do about a refused or waiting item. */
export const ITEM_REMEDIES = {
  approve: ({ id, call }) => ({
    cli: `${call(`approve ${id}`)} lets it go out.`,
    api: `A call to ${call('approve')} lets it go out.`,
    mcp: 'A person must approve it.',
    console: 'Approve it in the queue.',
  }),
  force: () => ({
    cli: 'Pass --force to accept that.',
    api: 'Send "force": true to accept that.',
    console: '',
  }),
  allow_repeat: () => ({
    cli: 'To repeat it on purpose, give a reason in "allowRepeat".',
    api: 'To repeat it on purpose, give a reason in "allowRepeat".',
    console: 'To repeat it on purpose, fill in “Reason to allow a repeat”.',
  }),
  declare_sequel: () => ({
    cli: 'A follow-up needs "sequel_to" and a "relation" (improvement, divergence, regression).',
    api: 'A follow-up needs "sequel_to" and a "relation" (improvement, divergence, regression).',
    console: 'To send it all the same, fill in “Reason to allow a repeat”.',
  }),
  choose_evidence: () => ({
    cli: `Set "evidence" to one of: ${EVIDENCE_KINDS.join(', ')}.`,
    api: `Set "evidence" to one of: ${EVIDENCE_KINDS.join(', ')}.`,
    console: 'Choose an answer under “Its date comes from”.',
  }),
  date_by_hand: () => ({
    cli: 'If you know its date, use the evidence "manual" with publishedAt and evidenceNote.',
    api: 'If you know its date, use the evidence "manual" with publishedAt and evidenceNote.',
    console: 'If you know its date, say so under “Its date comes from”.',
  }),
  pin_earlier: () => ({
    cli: 'pin it with --next or "at".',
    api: 'pin it with "next": true or "at".',
    console: 'pin it to an earlier slot.',
  }),
  post_now: ({ call }) => ({
    cli: 'Try `post-now`.',
    api: `Try ${call('post-now')}.`,
    console: 'Try posting it now.',
  }),
} satisfies Record<string, Advice>;
