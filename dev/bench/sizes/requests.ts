import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { jsonLines } from '../stock.ts';
import { freshPost, type Stock } from './stocks.ts';

/** One request, as a command's arguments and as the input of a route or a tool. */
interface Request {
  args: string[];
  input: Record<string, unknown>;
}

const channel = 'c0';
const FIRST = ['--channel', channel];

/** A request's name begins with that of its operation. */
export const operationOf = (name: string): string => name.replace(/ .*/, '');

/** Each makes a new request of its operation. `post-now` is a dry run, since a real one waits for its second. */
export const REQUESTS: Record<string, (stock: Stock) => Request> = {
  add(_, text = freshPost()) {
    return { args: [text, ...FIRST], input: { rows: [{ text }], channel } };
  },
  edit({ nextId }, id = nextId(), text = freshPost()) {
    return { args: [id, text], input: { id, fields: { text } } };
  },
  'edit of a cross-post'({ nextId }, id = nextId(true), text = freshPost()) {
    return { args: [id, text], input: { id, fields: { text } } };
  },
  move({ nextId }, id = nextId()) {
    return { args: [id, '--open', '--top'], input: { id, open: true, top: true } };
  },
  cancel({ nextId }, id = nextId()) {
    return { args: [id], input: { id } };
  },
  swap({ nextId, slotline }) {
    const rows = [{ text: freshPost(), replaces: nextId() }];
    writeFileSync(join(slotline.cwd, 'swap.jsonl'), jsonLines(rows));
    return { args: ['swap.jsonl', ...FIRST], input: { rows, channel } };
  },
  preview({ nextId }, id = nextId()) {
    return { args: [id], input: { id } };
  },
  'post-now'(_, text = freshPost()) {
    return {
      args: [text, '--session', 'bench', '--dry-run', ...FIRST],
      input: { row: { text }, session: 'bench', dryRun: true, channel },
    };
  },
  forecast: () => ({ args: FIRST, input: { channel } }),
  queue: () => ({ args: ['--limit', '50', ...FIRST], input: { limit: 50, channel } }),
};
