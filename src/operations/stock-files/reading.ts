import type { Problem } from '../../domain/errors.ts';
import { type Item, isUnsent } from '../../domain/items/item.ts';
import type { Provenance } from '../../domain/items/provenance.ts';
import { type Finding, finding } from '../../domain/problems/finding.ts';
import type { Entry } from '../../intake/entry.ts';
import type { StockFiles } from '../../intake/stock-files.ts';
import { channelNamed } from '../../settings/schema.ts';
import { readSendLock } from '../../store/rows/channels.ts';
import { admit, ROW_GONE } from '../changes/admit.ts';
import type { Batch } from '../changes/batch.ts';
import type { Newcomer } from '../changes/intake.ts';
import { type Match, matchTo, type Updating, unusedId } from '../changes/match.ts';
import { moveByRow } from '../recurring/rows.ts';
import { type Comparison, compareWithStore } from './compare.ts';
import type { Correctable } from './corrections.ts';
import * as words from './messages.ts';
import { filesAfter, type Notes } from './remember.ts';

export interface Flags extends Updating {
  sync: boolean;
}

/** One reading of some stock files against the store: it decides what becomes of each row, and of each that has gone. */
export class Reading {
  readonly warnings: Problem[] = [];
  readonly cancelled: Item[] = [];
  /** What is to be remembered of items that the import does not otherwise change. */
  readonly notes: Notes = new Map();
  /** The row of each item, by its id. */
  readonly rows = new Map<string, number | undefined>();
  readonly #batch: Batch;
  readonly #stock: StockFiles;
  readonly #flags: Flags;
  /** The item that each corrected row replaces. */
  readonly #replacing = new Map<Entry, Item>();
  /** Rows that are back, after `sync` cancelled their items. */
  readonly #returning = new Set<Entry>();
  readonly #refusals = new Map<Entry, Finding>();

  constructor(batch: Batch, stock: StockFiles, flags: Flags) {
    this.#batch = batch;
    this.#stock = stock;
    this.#flags = flags;
  }

  async match(entries: Entry[]): Promise<Match[]> {
    const comparison = await compareWithStore(this.#batch, entries, this.#stock, this.#flags);
    const matches = new Map<string, Match>();
    for (const [index, entry] of entries.entries()) {
      if (matches.has(entry.id)) continue;
      const match = await this.#match(entry, comparison.byId[index]?.stored, comparison);
      matches.set(entry.id, match);
      this.rows.set(match.id, entry.origin.row);
    }
    await this.#takeGone(comparison.gone);
    return entries.map(({ id }) => matches.get(id) ?? { id });
  }

  async admit(newcomer: Newcomer): Promise<Item | Finding> {
    const { entry, proposal, stored, fields } = newcomer;
    const refusal = this.#refusals.get(entry);
    if (refusal) return refusal;
    const old = stored ? undefined : this.#replacing.get(entry);
    if (old) await moveByRow(proposal, old, { to: 'cancelled', ...words.replacedBy(fields.id) });
    const row = { last: entry.written, ...this.#whereabouts(entry, stored) };
    const update = this.#flags.update || this.#returning.has(entry);
    return admit({ ...newcomer, fields: { ...fields, row, rank: old?.rank } }, { ...this.#flags, update });
  }

  /** `holder` is the item that has the row's id. */
  async #match(
    entry: Entry,
    holder: Item | undefined,
    { recognised, corrections, claimed }: Comparison,
  ): Promise<Match> {
    const known = recognised.get(entry);
    if (known) return this.#matchKnown(entry, known.item, known.form);
    if (entry.givenId && holder) return { id: entry.id, stored: holder };
    const pairing = corrections.get(entry);
    if (pairing && 'mayCorrect' in pairing) {
      // Whichever it corrects, cancelling them all and adding it leaves just what the file has.
      const isSettled = this.#flags.sync && pairing.mayCorrect.every(isCancellable);
      const mayCorrect = pairing.mayCorrect.map(({ item }) => item);
      if (!isSettled)
        this.#refusals.set(entry, words.unclear(mayCorrect, pairing.mayCorrect.every(isCancellable)));
    } else if (pairing) {
      const match = this.#matchCorrection(entry, pairing.corrects.item);
      if (match) return match;
    }
    if (holder?.channel === entry.channel.name && isUnsent(holder) && !pairing && !claimed.has(holder.id))
      return { id: entry.id, stored: holder };
    const { tx, now } = this.#batch.work;
    return { id: holder ? await unusedId(tx, entry, now()) : entry.id };
  }

  #matchKnown(entry: Entry, item: Item, form: 'last' | 'first' | undefined): Match {
    const match = matchTo(item, entry, this.#flags, form);
    if (item.setAside?.code === ROW_GONE) {
      this.#returning.add(entry);
      return { ...match, isIn: false };
    }
    const isTakenBack =
      form === 'first' && !entry.givenId && item.row?.files?.includes(this.#pathOf(entry) ?? '');
    if (match.isIn && isTakenBack && item.state === 'queued') {
      this.#refusals.set(entry, words.corrects(item));
      return { ...match, isIn: false };
    }
    if (match.isIn && form === 'last') this.#note(entry, item, { last: item.row?.last ?? entry.written });
    return match;
  }

  /** Nothing, if the row is to be an item of its own. */
  #matchCorrection(entry: Entry, item: Item): Match | undefined {
    const { update, as } = this.#flags;
    if (item.state !== 'published') {
      if (update) this.#replacing.set(entry, item);
      else this.#refusals.set(entry, words.corrects(item));
      if (item.row?.text !== undefined && item.row.last.content !== entry.written.content)
        this.warnings.push({ ...entry.origin, itemId: item.id, ...words.EDIT_REPLACED });
      return entry.givenId && isUnsent(item) ? undefined : { id: item.id, stored: item };
    }
    if (entry.publishedAt !== undefined || as === 'history') return undefined;
    if (!update) this.#refusals.set(entry, words.correctsSent(item));
    this.warnings.push({ ...entry.origin, itemId: item.id, ...words.notSentAgain(item) });
    this.#note(entry, item, { last: entry.written, first: item.row?.first ?? item.row?.last });
    return { id: item.id, stored: item, isIn: update };
  }

  async #takeGone(gone: Correctable[]): Promise<void> {
    const { tx, runtime } = this.#batch.work;
    const left = [];
    for (const old of gone) {
      const { item, file } = old;
      if (item.row && file !== undefined) {
        const files = filesAfter(this.#stock, item, old.from === 'these' ? file : undefined);
        this.notes.set(item.id, { was: item.row, row: { ...item.row, files } });
      }
      if (!old.hasGone) continue;
      // One whose send has begun is as good as sent, and must not refuse the import.
      if (item.state === 'claimed' && (await readSendLock(tx, item.channel))?.itemId === item.id) continue;
      if (this.#flags.sync && isCancellable(old)) {
        const proposal = await this.#batch.proposalFor(channelNamed(runtime.settings, item.channel));
        const why = finding(ROW_GONE, `Cancelled by an import: its row has left ${file}.`);
        this.cancelled.push(await moveByRow(proposal, item, { to: 'cancelled', ...why }));
      } else if (item.state !== 'held') left.push(old);
    }
    this.warnings.push(...words.goneWarnings(left));
  }

  #note(entry: Entry, item: Item, forms: Provenance): void {
    this.notes.set(item.id, {
      was: item.row,
      row: { ...item.row, ...forms, ...this.#whereabouts(entry, item) },
    });
  }

  #whereabouts = (entry: Entry, item: Item | undefined) => ({
    files: filesAfter(this.#stock, item, this.#pathOf(entry)),
    namesChannel: entry.namesChannel,
  });

  #pathOf = ({ origin }: Entry) => this.#stock.pathOf(origin.file);
}

const isCancellable = ({ from, item }: Correctable) => from === 'these' && isUnsent(item);
