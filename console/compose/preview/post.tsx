import type { ComponentChild } from 'preact';
import { cardLink } from '../../../src/domain/items/card-link.ts';
import type { DisplayedText } from '../../../src/domain/schedule/destination-rules.ts';
import type { Channel, Item } from '../../data/api.ts';
import { rulesOf } from '../../data/rules.ts';
import { Clip } from '../../ui/clip.tsx';
import { Icon } from '../../ui/icon.tsx';
import { Badge, Outlink } from '../../ui/parts.tsx';
import { Picture } from '../../ui/picture.tsx';
import { Reference } from '../../ui/reference.tsx';
import type { Draft, Part } from '../draft.ts';
import { LABEL_WORDS, VISIBILITY_WORDS } from '../options/audience.tsx';
import { LinkCard } from './card.tsx';

interface Props {
  part: Part;
  draft: Draft;
  item?: Item;
  channel: Channel;
}

/** One post as this channel's network will show it, without the fields that it has no use for. */
export function PostPreview({ part, draft, item, channel }: Props) {
  const { text, images = [], video, quote } = part;
  const { spoiler, visibility, labels = [], source } = draft;
  const { handle, place } = channel.destination;
  const { fields, display } = rulesOf(channel);
  // A network that takes no card makes its own, of the first link.
  const link =
    fields.card === 'ignores'
      ? cardLink({ ...part, card: true }, undefined, true)
      : cardLink(
          { ...part, card: part.card === '' ? undefined : part.card },
          source?.url ? source : undefined,
          channel.cards,
        );
  return (
    <article class="post">
      <span class="avatar" aria-hidden="true">
        {(handle ?? place).charAt(0)}
      </span>
      <div class="stack tight">
        <b>{handle ? `@${handle}` : place}</b>
        {part.key === draft.posts[0].key && <Reference of={draft} />}
        {spoiler && fields.spoiler === 'sends' && (
          <p class="spoiler warn" dir="auto">
            {spoiler}
          </p>
        )}
        <p class="whole" dir="auto">
          {text
            ? facets(display?.(text) ?? { text, spans: [] })
            : images.length === 0 &&
              !video &&
              !draft.repost && <span class="muted">Your post will appear here.</span>}
        </p>
        {images.length > 0 && (
          <div class="gallery">
            {images.map((image) => (
              <Picture image={image} item={item} />
            ))}
          </div>
        )}
        {video && <Clip video={video} item={item} />}
        {link && <LinkCard url={link} />}
        {quote && (
          <p class="embed">
            <b>Quotes</b>
            <Outlink url={quote} />
          </p>
        )}
        <p class="facts">
          {visibility && fields.visibility === 'sends' && (
            <Badge label={VISIBILITY_WORDS[visibility]} tone="plain" icon="lock" />
          )}
          {labels.map((label) => (
            <Badge key={label} label={LABEL_WORDS[label]} tone="warn" icon="alert" />
          ))}
        </p>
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
