import * as z from 'zod';
import type { Feed } from '../domain/feeds/feed.ts';
import { DEFAULT_TEMPLATE, PLACEHOLDER, PLACEHOLDERS } from '../domain/feeds/template.ts';
import type { Channel } from '../domain/schedule/channel.ts';
import { isWebUrl } from '../domain/text/canonical-url.ts';
import { oneOf } from '../domain/text/one-of.ts';
import { duration, section } from '../schemas/setting-values.ts';
import { presentName } from './formerly.ts';

const ADDRESS = "expected the feed's http:// or https:// address, with no user name or password.";
const TEMPLATE = `expected text in quotes, such as "${DEFAULT_TEMPLATE}".`;

const url = z
  .string(ADDRESS)
  .trim()
  .max(2000)
  .refine((text) => isWebUrl(text) && !new URL(text).username && !new URL(text).password);

const template = z
  .string(TEMPLATE)
  .max(1000)
  .superRefine((text, context) => {
    const complain = (message: string) => context.addIssue({ code: 'custom', message });
    const known = oneOf(PLACEHOLDERS.map((name) => `{${name}}`));
    for (const [whole, name = ''] of text.matchAll(PLACEHOLDER))
      if (!PLACEHOLDERS.includes(name)) return complain(`${whole} stands for nothing. Use ${known}.`);
    if (!text.includes('{link}')) complain('a post must link to its entry. Put {link} in the template.');
    else if (/\{link\}[^\s).,!]|\{link\}\S\S|[\w{}]\{link\}/.test(text))
      complain('what touches {link} would become part of the address. Put a space between them.');
  })
  .default(DEFAULT_TEMPLATE);

const feed = section({
  url,
  channels: z.preprocess((names) => [names ?? []].flat(), z.array(z.coerce.string())),
  template,
  every: duration('15m', '1m', '7d'),
});

export const feedsSchema = z
  .array(feed, 'expected a list of feeds, such as [{ url: https://example.com/feed.xml }].')
  .nullish()
  .transform((feeds) => feeds ?? []);

/** Gives each feed its channels by their present names. A feed that names none gets the only one. */
export function withChannels(
  feeds: Feed[],
  channels: Map<string, Channel>,
  context: z.RefinementCtx,
): Feed[] {
  const all = [...channels.keys()];
  const choice = `Choose from: ${all.slice(0, 20).join(', ')}.`;
  return feeds.map((feed, index) => {
    const complain = (field: keyof Feed, message: string) =>
      context.addIssue({ code: 'custom', path: ['feeds', index, field], message });
    if (feeds.findIndex(({ url }) => url === feed.url) < index)
      complain('url', 'this feed is listed twice. List it once, with all of its "channels".');
    if (feed.channels.length === 0 && all.length > 1)
      complain('channels', `expected the channels that its entries go to. ${choice}`);
    const names = feed.channels.length > 0 ? feed.channels.map((name) => presentName(channels, name)) : all;
    for (const name of names)
      if (!channels.has(name)) complain('channels', `there is no channel called "${name}". ${choice}`);
    return { ...feed, channels: [...new Set(names)] };
  });
}
