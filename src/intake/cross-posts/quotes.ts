import type { Post, PostOptions } from '../../domain/items/post.ts';
import type { Channel } from '../../domain/schedule/channel.ts';

/**
 * A quote names a post on one network. In a cross-post's other channels the words would make no sense without it,
 * so there they end with a link to that post.
 */
export function withQuotesAsLinks<Row extends Post & PostOptions>(
  row: Row,
  own: Channel,
  all: Channel[],
): Row {
  const linkTo = all.find(({ rules }) => rules.fields.quote === 'sends')?.rules.addresses?.page;
  if (!linkTo || own.rules.fields.quote === 'sends') return row;
  function linked<Each extends Post>(post: Each): Each {
    const link = post.quote && linkTo?.(post.quote);
    if (!link) return post;
    const text = post.text.includes(link) ? post.text : `${post.text}\n\n${link}`.trim();
    return { ...post, text, quote: undefined };
  }
  return { ...linked(row), thread: row.thread?.map(linked) };
}
