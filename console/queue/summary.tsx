import { shortened } from '../../src/domain/items/headline.ts';
import { postsOf } from '../../src/domain/items/post.ts';
import { picturesOf } from '../../src/domain/items/video.ts';
import { HOUR } from '../../src/domain/time.ts';
import type { Item } from '../data/api.ts';
import { rulesOf } from '../data/rules.ts';
import { href, itemHref } from '../shell/route.ts';
import { useView } from '../shell/view.ts';
import { lengthOf, momentOf } from '../text/time.ts';
import { count, headline, ITEM_LOOKS, whyNot } from '../text/words.ts';
import { Clip } from '../ui/clip.tsx';
import { Counts } from '../ui/counts.tsx';
import { Badge } from '../ui/parts.tsx';
import { Picture } from '../ui/picture.tsx';
import { Problems } from '../ui/problems.tsx';
import { Reference } from '../ui/reference.tsx';
import { awaitsApproval } from './actions.tsx';

export function Summary({ item }: { item: Item }) {
  const { channel } = useView();
  // A post that is to be approved is shown whole, since the approval is of all of it. An article is too long.
  const isAsking = awaitsApproval(item, channel);
  const whole = isAsking && (item.title === undefined || rulesOf(channel).publishes === 'posts');
  const belowHeadline = postsOf(item).slice(item.title === undefined ? 1 : 0);
  const embeds = postsOf(item)
    .flatMap(({ quote, card }) => [quote, card])
    .filter((url) => typeof url === 'string');
  const images = postsOf(item).flatMap((post) => post.images ?? []);
  const why = whyNot(item);
  return (
    <div class="summary">
      <a class={whole ? 'whole' : 'excerpt'} dir="auto" href={itemHref(item)}>
        {headline(item, whole ? 3000 : undefined)}
      </a>
      {whole &&
        belowHeadline.map(({ text }) => (
          <p class="whole follow-up" dir="auto">
            {shortened(text, 3000)}
          </p>
        ))}
      {isAsking && !whole && <p class="excerpt muted">{shortened(item.text)}</p>}
      {whole && embeds.map((url) => <p class="muted small">Embeds {url}</p>)}
      {images.length > 0 && (
        <div class="thumbs">
          {images.slice(0, whole ? undefined : 4).map((image) => (
            <Picture image={image} item={item} />
          ))}
        </div>
      )}
      {whole && postsOf(item).map(({ video }) => video && <Clip video={video} item={item} />)}
      {whole && item.spoiler && <p class="whole muted small">Content warning: {item.spoiler}</p>}
      {whole &&
        postsOf(item)
          .flatMap(picturesOf)
          .map(({ alt }) => alt && <p class="whole muted small">Alt text: {alt}</p>)}
      <Reference of={item} />
      <Facts item={item} />
      {/* An item that only awaits approval has a button that says so. */}
      {why && !item.remedies.includes('approve') && (
        <Problems problems={[why]} subject={item.id} tone="warn" />
      )}
    </div>
  );
}

export function Facts({ item }: { item: Item }) {
  const { channel, zone, now, params } = useView();
  const { lane, predictedAt, sourceDate, thread, state, category, evergreen, restsUntil, unpublished } = item;
  // Once it has gone out, where it waited no longer matters.
  const { at, plannedFor } = state === 'published' ? { at: null, plannedFor: null } : item;
  const lag = plannedFor && predictedAt ? Date.parse(predictedAt) - Date.parse(plannedFor) : 0;
  const age = sourceDate && Date.parse(predictedAt ?? '') - Date.parse(sourceDate.at);
  return (
    <p class="facts">
      {item.engagement && <Counts {...item.engagement} />}
      {unpublished && (
        <Badge
          label={unpublished.deletedAt ? 'Unpublished' : 'Not yet deleted'}
          tone={unpublished.deletedAt ? 'plain' : 'bad'}
          icon="cross"
        />
      )}
      {state === 'claimed' && <Badge {...ITEM_LOOKS.claimed} />}
      {at && (
        <Badge
          label={predictedAt ? 'Pinned' : `Pinned to ${momentOf(at, zone, now)}`}
          tone="info"
          icon="pin"
        />
      )}
      {lane === 'reserve' && predictedAt && <Badge label="Fills a gap" tone="plain" icon="swap" />}
      {plannedFor && (
        <Badge label={`Label: ${momentOf(plannedFor, zone, now)}`} tone="plain" icon="calendar" />
      )}
      {lag >= HOUR && <Badge label={`${lengthOf(lag)} after its label`} tone="warn" icon="clock" />}
      {age ? <Badge label={`Source ${lengthOf(age)} old by then`} tone="plain" icon="link" /> : null}
      {thread && <Badge label={`Thread of ${count(thread.length + 1, 'post')}`} tone="plain" icon="reply" />}
      {evergreen && (
        <Badge
          label={
            restsUntil && !predictedAt ? `Evergreen, from ${momentOf(restsUntil, zone, now)}` : 'Evergreen'
          }
          tone="good"
          icon="leaf"
        />
      )}
      {category && (
        <a class="badge plain" href={href('queue', { channel: channel.name, list: params.list, category })}>
          {category}
        </a>
      )}
      {awaitsApproval(item, channel) && <Badge label="Needs approval" tone="doubt" icon="question" />}
    </p>
  );
}
