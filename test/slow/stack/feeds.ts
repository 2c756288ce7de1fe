import { expect, test } from 'vitest';
import { deployableSettings } from '../../../infra/settings.ts';
import { changedSettings } from '../../../src/faces/cli/aws/connect.ts';
import { feeds } from '../../../src/operations/feeds/feeds.ts';
import { settingsSchema } from '../../../src/settings/schema.ts';
import { at, blog, deploy, owner, settings } from './shared.ts';

test('a private feed is read by a function of its own, and its new entry goes out in the next slot', async () => {
  const aws = await deploy(['stock']);
  blog.publish({ slug: 'earlier', title: 'There all along', at: aws.clock.now() });
  await aws.runUntil(at('08:56'));
  expect(blog.requests).toEqual([]);

  await aws.invoke('Feeds');
  const link = blog.publish({ slug: 'later', title: 'Just out', at: aws.clock.now() });
  await aws.invoke('Feeds');
  expect(blog.requests).toEqual([['/feed.xml?key=hush-feed', 200]]);
  await aws.runUntil(at('09:01'));
  await aws.invoke('Feeds');
  await aws.runUntil(at('09:11'));
  expect((await owner.posts()).at(-1).value.text).toBe(`Just out ${link}`);

  // It is the same feed by its stand-in as by its whole address.
  expect((await feeds(aws.runtime, {})).feeds).toMatchObject([{ lastReadAt: at('09:01'), error: null }]);
  const { source, settings: deployed } = deployableSettings(settings);
  expect(JSON.stringify(source)).not.toContain('hush-feed');
  expect(changedSettings(settingsSchema.parse(settings), deployed)).toEqual([]);
});
