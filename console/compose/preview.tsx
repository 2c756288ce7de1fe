import type { ComponentChild } from 'preact';
import type { Post } from '../../src/domain/items/post.ts';
import type { DisplayedText } from '../../src/domain/schedule/destination-rules.ts';
import { findLinks } from '../../src/domain/text/links.ts';
import type { Item } from '../data/api.ts';
import { rulesOf } from '../data/rules.ts';
import { useView } from '../shell/view.ts';
import { momentOf } from '../text/time.ts';
import { Icon } from '../ui/icon.tsx';
import { Outlink } from '../ui/parts.tsx';
import { Picture } from '../ui/picture.tsx';
import type { Draft } from './draft.ts';

export function Preview({ draft, item, at }: { draft: Draft; item?: Item; at?: string | null }) {
  const { channel, zone, now } = useView();
  return (
    <section class="card panel preview" aria-label="Preview">
      <header>
        <h2>Preview</h2>
        {at && <p class="muted">{momentOf(at, zone, now)}</p>}
      </header>
      {rulesOf(channel).publishes === 'posts' ? (
        draft.posts.map((post, index) => (
          <PostPreview post={post} item={item} source={index === 0 ? draft.source.url : ''} />
        ))
      ) : (
        <article class="stack tight" dir="auto">
          {draft.title && <h3>{draft.title}</h3>}
          <p class="whole">
            {draft.posts[0]?.text || <span class="muted">Your text will appear here.</span>}
          </p>
        </article>
      )}
    </section>
  );
}

function PostPreview({ post, item, source }: { post: Post; item?: Item; source: string }) {
  const { text, images = [], card, quote } = post;
  const { channel } = useView();
  const { handle, place } = channel.destination;
  const link = typeof card === 'string' ? card : source || findLinks(text)[0]?.url;
  return (
    <article class="post">
      <span class="avatar" aria-hidden="true">
        {(handle ?? place).charAt(0)}
      </span>
      <div class="stack tight">
        <b>{handle ? `@${handle}` : place}</b>
        <p class="whole" dir="auto">
          {text
            ? facets(rulesOf(channel).display?.(text) ?? { text, spans: [] })
            : images.length === 0 && <span class="muted">Your post will appear here.</span>}
        </p>
        {images.length > 0 && (
          <div class="gallery">
            {images.map((image) => (
              <Picture image={image} item={item} />
            ))}
          </div>
        )}
        {link && (card ?? channel.cards) && images.length === 0 && (
          <p class="embed">
            <b>{link.replace(/^https?:\/\/([^/?#]+).*/i, '$1')}</b>
            This page is read for its card when the slot opens.
          </p>
        )}
        {quote && (
          <p class="embed">
            <b>Quotes</b>
            <Outlink url={quote} />
          </p>
        )}
        <p class="reactions">
          <Icon name="reply" />
          <Icon name="swap" />
          <Icon name="heart" />
          <Icon name="more" />
        </p>
      </div>
    </article>
  );
}

/** The text as it is sent, with its links, tags and mentions marked. Their offsets count bytes. */
function facets({ text, spans }: DisplayedText): ComponentChild[] {
  const bytes = new TextEncoder().encode(text);
  const slice = (start: number, end?: number) => new TextDecoder().decode(bytes.subarray(start, end));
  const marked = spans.flatMap((span, index) => {
    const shown = slice(span.byteStart, span.byteEnd);
    return [
      slice(spans[index - 1]?.byteEnd ?? 0, span.byteStart),
      span.url ? <Outlink url={span.url}>{shown}</Outlink> : <span class="facet">{shown}</span>,
    ];
  });
  return [...marked, slice(spans.at(-1)?.byteEnd ?? 0)];
}
