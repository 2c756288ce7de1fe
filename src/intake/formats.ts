// Apart from the readers, so that the command line can name these without loading them.

export const FORMATS = ['jsonl', 'json', 'csv', 'tsv', 'xlsx', 'markdown'] as const;
export type Format = (typeof FORMATS)[number];

export const DATE_ORDERS = ['dmy', 'mdy'] as const;
export type DateOrder = (typeof DATE_ORDERS)[number];
