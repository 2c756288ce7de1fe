import { Failure } from '../../../domain/errors.ts';
import { movedView } from '../../../operations/changes/moved.ts';
import { feeds, readFeeds } from '../../../operations/feeds/feeds.ts';
import { importFeed } from '../../../operations/feeds/import-feed.ts';
import { commandFor } from '../command-for.ts';
import { defineCommand } from '../define.ts';
import { feedsText } from '../render/feeds.ts';
import { intakeText } from '../render/intake.ts';

const list = commandFor(feeds, { text: (result, { print }) => feedsText(print, result.feeds) });

const readNow = commandFor<typeof readFeeds, { dryRun?: true }>(readFeeds, {
  text: ({ feeds, items, added }, { print }) =>
    [feedsText(print, feeds), print.items(items), feeds.length > 0 && `${added} added.`]
      .filter(Boolean)
      .join('\n\n'),
});

export const feedsCommand = defineCommand<{ read?: true; dryRun?: true }>({
  ...list,
  covers: [readNow.name],
  flags: { '--read': 'read them now, and queue their new entries' },
  examples: ['feeds', 'feeds --read', 'feeds --read --dry-run'],
  writes: true,
  run(session, { read, dryRun }, terminal) {
    if (read) return readNow.run(session, { dryRun }, terminal);
    if (dryRun) throw new Failure('usage', '--dry-run goes with --read. Alone, `feeds` writes nothing.');
    return list.run(session, {}, terminal);
  },
});

/** What `import` becomes when it is given a feed. */
export const importFeedCommand = commandFor(importFeed, {
  text: (result, { print }) => intakeText(print, { ...result, moved: movedView([]) }),
});
