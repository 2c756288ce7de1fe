import { RELATIONS } from '../items/relations.ts';
import { EVIDENCE_KINDS } from '../items/source.ts';
import type { Advice } from './faces.ts';

/** What to do about an item that a gate refuses, or keeps waiting. */
export const ITEM_REMEDIES = {
  approve: ({ id, call }) => ({
    cli: `${call(`approve ${id}`)} lets it go out.`,
    api: `${call('approve')} lets it go out.`,
    mcp: 'A person must approve it.',
    console: 'Approve it in the queue.',
  }),
  reach_all: () => ({
    cli: 'Pass --all to reach them too.',
    api: 'Send "all": true to reach them too.',
    console: '',
  }),
  force: () => ({
    cli: 'Pass --force to accept that.',
    api: 'Send "force": true to accept that.',
    // The console offers a button.
    console: '',
  }),
  allow_repeat: ({ name }) => ({
    cli: 'To repeat it on purpose, give a reason with --allow-repeat, or in "allowRepeat".',
    api: 'To repeat it on purpose, give a reason in "allowRepeat".',
    console: `To repeat it on purpose, fill in ${name('allowRepeat')}.`,
  }),
  // Stored trails give this one.
  declare_sequel: ({ name }) => ({
    cli: 'A follow-up needs "sequel_to" and a "relation" (improvement, divergence, regression).',
    console: `To send it all the same, fill in ${name('allowRepeat')}.`,
  }),
  follow_up: ({ id, name }) => ({
    cli: `If it follows that up, give "sequel_to": "${id}" and a "relation" (${RELATIONS.join(', ')}).`,
    console: `If it follows that up, choose that under ${name('sequel_to')}.`,
  }),
  declare_series: ({ name }) => ({
    cli: 'If they are instalments, give them one "series".',
    console: `If they are instalments, give them one ${name('series')}.`,
  }),
  mend_ahead: ({ call }) => ({
    cli: `Edit or cancel each; ${call('forecast')} gives the reasons. Otherwise a substitute takes its slot.`,
    console: 'Edit or cancel each. Otherwise a substitute takes its slot.',
  }),
  see_forecast: ({ call }) => ({ cli: `${call('forecast')} lists them.`, console: '' }),
  choose_evidence: ({ name }) => ({
    cli: `Set "evidence" to one of: ${EVIDENCE_KINDS.join(', ')}.`,
    console: `Choose an answer under ${name('evidence')}.`,
    upload: `Set "evidence" to one of: ${EVIDENCE_KINDS.join(', ')}.`,
  }),
  other_evidence: ({ name }) => ({
    cli: 'Use the evidence "page-meta" or "manual".',
    console: `Choose another answer under ${name('evidence')}.`,
    upload: 'Use the evidence "page-meta" or "manual".',
  }),
  date_by_hand: ({ name }) => ({
    cli: 'If you know its date, use the evidence "manual" with publishedAt and evidenceNote.',
    console: `If you know its date, choose “My own word” under ${name('evidence')}.`,
    upload: 'If you know its date, use the evidence "manual" with publishedAt and evidenceNote.',
  }),
  pin_earlier: () => ({
    cli: 'pin it with --next or "at".',
    api: 'pin it with "next": true or "at".',
    console: 'pin it to an earlier slot.',
  }),
  post_now: () => ({ cli: 'Try `post-now`.', console: 'Try posting it now.' }),
  give_images_again: () => ({
    cli: 'Give "images" again with `edit`, then release the item.',
    console: 'Add the image again, then release the item.',
  }),
  change_quote: ({ name }) => ({
    cli: 'Edit "quote", then release the item.',
    console: `Change ${name('quote')}, then release the item.`,
  }),
} satisfies Record<string, Advice>;
