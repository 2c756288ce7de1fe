import assert from 'node:assert/strict';
import { join } from 'node:path';
import sharp from 'sharp';
import { startMastodon } from '../../sandbox/mastodon/server.ts';
import { Skipped, type Step } from '../step.ts';

export const mastodon: Step = {
  name: 'mastodon',
  async run({ newSite, emulator }) {
    if (!emulator) throw new Skipped('Real functions cannot reach a stand-in on this machine.');
    // The mode in which nothing but Slotline stands between a repeat and a second post.
    const { state, close } = await startMastodon('GoToSocial');
    try {
      const site = newSite('SlotlineMastodon', {
        toots: { destination: { type: 'mastodon', service: state.origin } },
      });
      await site.run('deploy');
      site.env.MASTODON_TOKEN = state.token;
      assert.equal((await site.run<{ storedIn: string }>('login', 'toots')).storedIn, 'ssm');
      delete site.env.MASTODON_TOKEN;

      await sharp({ create: { width: 600, height: 400, channels: 3, background: 'teal' } }).toFile(
        join(site.dir, 'teal.png'),
      );
      // Over the usual limit, so the functions too must have this server's.
      const texts = ['A long start. '.repeat(50).trim(), 'The middle', 'The end'];
      const row = {
        text: texts[0],
        thread: texts.slice(1),
        spoiler: 'Teal',
        images: [{ path: 'teal.png', alt: 'All teal' }],
      };
      state.losesReplyTo = texts[1];
      await site.run('post-now', '--aws', '--session', 'thread', '--row', JSON.stringify(row));

      const { statuses } = state;
      assert.deepEqual(
        statuses.map(({ text, parent, spoiler }) => [text, parent, spoiler]),
        texts.map((text, index) => [text, statuses[index - 1]?.id ?? null, 'Teal']),
      );
      assert.deepEqual(
        statuses[0]?.media.map(({ description }) => description),
        ['All teal'],
      );
      return 'A thread with an image went to a stand-in once, though the reply to its second post was lost.';
    } finally {
      await close();
    }
  },
};
