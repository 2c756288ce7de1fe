import { yearFirst } from '../written-time.ts';

// What people and spreadsheets write in a cell.

const YES = /^(true|yes|y|1|x|✓|✔|✅|☑)\ufe0f?$|^(wahr|vrai|verdadero|verdadeiro|vero|waar)$/i;
const NO = /^(false|no|n|0|❌|☐|falsch|faux|falso|onwaar)$/i;

/** A yes or a no, as a spreadsheet in any main European language saves it. Any other cell is left as it is. */
export const asSwitch = (cell: string): boolean | string =>
  YES.test(cell) ? true : NO.test(cell) ? false : cell;

export const isSwitch = (cell: string): boolean => typeof asSwitch(cell) === 'boolean';

export const isTime = (cell: string): boolean =>
  /\D/.test(cell) && Boolean(yearFirst(cell, 'dmy') ?? yearFirst(`2027-01-01 ${cell.replace('.', '')}`));

/** What a spreadsheet shows for a formula that has no value. */
export const isFailedFormula = (cell: string): boolean =>
  /^#(N\/A|NAME\?|(REF|VALUE|DIV\/0|NUM|NULL|SPILL|CALC|ERROR)!)$/.test(cell);

/** An address may hold commas of its own. */
export const listed = (cell: string): string[] =>
  cell
    .split(/^https?:/i.test(cell) ? /(?<![\s,;|])[\s,;|]+(?=https?:)/i : /,|\|\||\n/)
    .map((part) => part.trim())
    .filter(Boolean);

/** A spreadsheet takes a cell that starts so for a formula, and CSV writers guard it with an apostrophe. */
export const unguarded = (cell = '') => cell.replace(/^'(?=[=+\-@＝＋－＠\t\n])/, '');

export const byBars = (cell: string) => cell.split('||').map((part) => part.trim());
