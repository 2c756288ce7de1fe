import { exportTo } from './backup/export.ts';
import { restore } from './backup/restore.ts';
import { channels } from './channels/channels.ts';
import { pause, resume } from './channels/pause.ts';
import { resolve } from './channels/resolve.ts';
import { feeds, readFeeds } from './feeds/feeds.ts';
import { importFeed } from './feeds/import-feed.ts';
import { add } from './items/add.ts';
import { approve } from './items/approve.ts';
import { edit } from './items/edit.ts';
import { importHistory } from './items/import-history.ts';
import { move } from './items/move.ts';
import { postNow } from './items/post-now.ts';
import { preview } from './items/preview.ts';
import { cancel, hold, release } from './items/set-aside.ts';
import { swap } from './items/swap.ts';
import { needs } from './needs/needs.ts';
import type { Operation } from './operation.ts';
import { card } from './reports/card.ts';
import { comparePairs } from './reports/compare.ts';
import { date } from './reports/date.ts';
import { forecast } from './reports/forecast.ts';
import { headlines } from './reports/headlines.ts';
import { news } from './reports/news.ts';
import { queue } from './reports/queue.ts';
import { report } from './reports/report.ts';
import { show } from './reports/show.ts';
import { slots } from './reports/slots.ts';
import { trail } from './reports/trail.ts';
import { importFiles } from './stock-files/import.ts';
import { createToken, listTokens, revokeToken } from './tokens.ts';
import { unpublish } from './unpublish/unpublish.ts';

/** Every operation. A line here makes one a command, a route with its part of the OpenAPI document, and a tool. */
export const OPERATIONS = {
  channels,
  needs,
  forecast,
  queue,
  show,
  slots,
  trail,
  headlines,
  card,
  report,
  news,
  date,
  comparePairs,
  feeds,
  preview,
  add,
  importFiles,
  importHistory,
  importFeed,
  readFeeds,
  swap,
  postNow,
  edit,
  move,
  cancel,
  hold,
  release,
  approve,
  unpublish,
  pause,
  resume,
  resolve,
  exportTo,
  restore,
  createToken,
  listTokens,
  revokeToken,
} satisfies Record<string, Operation>;
