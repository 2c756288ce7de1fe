import type { Key } from '../engine/port.ts';

/** The kinds of row, each with the pattern of its `partition/sort key`. A copy is of its original's kind. */
const KINDS = {
  slot: /^(slots|unfinished)#/,
  slotEvent: /^trail#/,
  item: /^items#|^item#.*\/item$/,
  itemEvent: /^item#/,
  notice: /^(outbox|owed)#/,
  siblingHint: /^leads#/,
  channelState: /^channel#.*\/state$/,
  sendLock: /^channel#.*\/send$/,
  watch: /^channel#.*\/watch$/,
  horizon: /^horizons\//,
  token: /^tokens\//,
  receipt: /^receipt#/,
};

export type RowKind = keyof typeof KINDS;

const NAMES = Object.keys(KINDS) as RowKind[];

export const kindOf = ({ pk, sk }: Key): RowKind | undefined =>
  NAMES.find((kind) => KINDS[kind].test(`${pk}/${sk}`));

/** One change to what is stored. It serves both stores and exports. */
export interface Migration {
  /** The format that it leads to. Only rows of an earlier one pass through it. */
  format: number;
  /**
   * A pure function for each kind of row that changes. It declares the old fields that it reads, since today's
   * types no longer describe them, and passes on the rest.
   */
  rows: Partial<Record<RowKind, (old: never) => object>>;
}
