import type { RemedyName } from '../../../domain/problems/remedies.ts';
import { type Part, type Sentence, sentenceOf } from '../../../domain/problems/sentence.ts';

// The one place that reads a sentence for its meaning. These are format 1's, so the tables never change.

/** By code. The first that matches wins. */
type Patterns = Record<string, RegExp>;

const BY_OPENING: Patterns = {
  scheduled: /^Scheduled|^Its time has (left|joined)/,
  claimed: /^Claimed as/,
  checked: /^Passed the drafting/,
  passed_over: /^Passed over\./,
  excluded: /^Excluded by the filter\./,
  more_excluded: /^\d+ more candidate/,
  refused: /^Refused\./,
  put_back: /^Put back|^Its slot was|^It is not approved|^It is a sequel to|^It announces/,
  withdrawn: /^Withdrawn after/,
  no_first_choice: /^There is no first choice\.$/,
  no_stock: /Looking once more at the slot's time\.$/,
  awaits_resume: /^The channel is paused/,
  unprepared: /^Back to the drafting|^Not prepared yet/,
  prepared: /^No card for|stays plain text|^The card/,
  sending: /^Sending/,
  sent: /^Sent\.$/,
  confirmed: /^Confirmed by reading/,
  not_landed: /^Settled:/,
  unconfirmed: /^At the (deadline|export) it was not known/,
  found_published: /^Found at the destination/,
  resolved: /^Resolved by hand/,
  restarted: /^Restarted by the keeper/,
  restored: /^Published, according to an export|^Its slot is known from/,
  rekeyed: /^Given (a new|the) record key/,
  added: /^Added /,
  draft: /^Imported as a draft|^It is marked as a draft/,
  history: /^Imported as history/,
  updated: /^Updated by an import/,
  edited: /^Edited/,
  moved: /^Moved to/,
  approved: /^Approved/,
  released: /^Released/,
  held: /^Held/,
  cancelled: /^Cancelled/,
  displaced: /^Displaced by/,
  swapped_in: /^Swapped in/,
  pinned: /^Pinned to its label/,
  pin_missed: /^The slot it was pinned to/,
  label_overdue: /^Its label is overdue/,
  label_taken: /^The slot for its label/,
};

const ENDINGS: Patterns = {
  channel_removed: /^The channel is no longer/,
  paused: /^The channel was paused|^It was open at the export/,
  missed: /^No\w* .* within the grace of [^.]*, because nothing was running/,
  login_failed: /^No\w* .* within the grace of .*(password|token|secret|login)/,
  destination_down: /^No\w* .* within the grace of|^Resolved by hand/,
  no_candidate: /^No eligible item|^Its pinned item is not ready|^There is no first choice/,
  substitutes_exhausted: /The slot may not search again/,
  withdrawn: /^Nothing is pinned|^Withdrawn after|^The doctor/,
  refused: /^/,
};

const BY_CHECK: Record<string, Patterns> = {
  length: {
    too_long: / long, and Bluesky/,
    empty: /is empty/,
    images_and_card: /a card/,
    not_supported: /^/,
  },
  evidence: {
    no_evidence: /^The source does not say/,
    no_evidence_note: /^Evidence/,
    not_known_fresh: /^The source is not known/,
    future_date: /is in the future/,
    unverified: /^/,
  },
  'source-url': { source_not_url: /^The source's URL/, source_not_linked: /^/ },
  freshness: { stale: /^/ },
  duplicate: { same_text: /^It has the same text/, same_source: /^/ },
  citation: {
    awaits_original: /^It is a sequel/,
    wrong_original: /not its sibling\.$/,
    unknown_original: /of this channel\.$/,
    no_relation: /A sequel needs/,
    sibling: /^/,
  },
  announces: { awaits_article: /^It announces/, unknown_article: /^/ },
  approval: { not_approved: /^/ },
  destination: { kept_failing: /^The destination failed it while/, rejected: /^/ },
};

const matching = (patterns: Patterns, text: string) =>
  Object.entries(patterns).find(([, pattern]) => pattern.test(text))?.[0];

/** `to` is the state that a slot's entry led to. What has no known opening is a destination's own failure. */
export function codeOf(text: string, { check, to }: { check?: string; to?: string }): string {
  if (to === 'breached' || to === 'skipped') return matching(ENDINGS, text) ?? 'refused';
  const ofCheck = check && to === undefined ? matching(BY_CHECK[check] ?? {}, text) : undefined;
  return ofCheck ?? matching(BY_OPENING, text) ?? (to === 'in_flight' ? 'retrying' : 'noted');
}

/** `*` stands for an id. */
const ADVICE: Partial<Record<RemedyName, string>> = {
  approve: '`slotline approve *` lets it go out.',
  allow_repeat: 'To repeat it on purpose, give a reason in "allowRepeat".',
  declare_sequel: 'A follow-up needs "sequel_to" and a "relation" (improvement, divergence, regression).',
  choose_evidence: 'Set "evidence" to one of: hn-algolia, page-meta, fxtwitter, manual.',
  other_evidence: 'Use the evidence "page-meta" or "manual".',
  date_by_hand: 'If you know its date, use the evidence "manual" with publishedAt and evidenceNote.',
  give_images_again: 'Give "images" again with `edit`, then release the item.',
  change_quote: 'Edit "quote", then release the item.',
  add_stock: 'Add, approve or release stock; `slotline forecast` shows the gaps.',
  add_stock_or_pause:
    'Add, approve or release stock, or pause the channel; `slotline forecast` shows the gaps.',
  replace_siblings: 'Replace them; `slotline forecast` shows any gap.',
  mend_set_aside: 'Edit and release what was set aside; `slotline queue --state held,expired` lists it.',
  bring_forward:
    'Bring it forward with `slotline move ID --top`, or cancel it. Otherwise it expires at its slot.',
  approve_waiting: '`slotline approve ID` lets an item go out. Until then slots pass it over.',
  see_what_waits: '`slotline trail *` shows what its item is waiting for.',
  see_attempts: 'The next slot tries again. `slotline trail *` shows each attempt.',
  see_report: '`slotline report --channel *` has more.',
  resolve:
    'Do not post it by hand: the keeper settles it when the destination answers. If the account is gone, use `slotline resolve * --published`, or --absent.',
  log_in: 'Put the login right; `slotline login *` checks it.',
  check_keeper: '`slotline doctor` shows whether the keeper is running.',
};

const exactly = (text: string) => new RegExp(text.replace(/[.()]/g, '\\$&').replace('*', '([^`]+)'));

const TERMS: [RegExp, (match: RegExpExecArray) => Part[]][] = [
  ...Object.entries(ADVICE).map(([remedy, text]): (typeof TERMS)[number] => [
    exactly(text),
    ([, id]) => [{ remedy: remedy as RemedyName, id }],
  ]),
  [/"(sequel_to|relation|announces|evidenceNote|card|images|thread|quote)"/, ([, field = '']) => [{ field }]],
  [/maxSubstitutes is (\d+)/, ([text, most]) => [{ technical: text, plain: `its limit is ${most}` }]],
  [
    /(Check the handle, then|Run `slotline login|Set [A-Z_\d]+ to ).*/,
    ([text]) => [{ technical: text, plain: 'The login must be put right.' }],
  ],
];

function partsIn(text: string): Part[] {
  for (const [pattern, partsOf] of TERMS) {
    const match = pattern.exec(text);
    if (!match) continue;
    const [before, after] = [text.slice(0, match.index), text.slice(match.index + match[0].length)];
    return [...partsIn(before), ...partsOf(match), ...partsIn(after)];
  }
  return text ? [text] : [];
}

/** The same words, with the advice and the field names among them marked. */
export const sentenceFrom = (message: string): Sentence => ({
  message,
  parts: /["`]|maxSubstitutes|Set /.test(message) ? sentenceOf(partsIn(message)).parts : undefined,
});
