import type { OtherItem } from '../../../src/domain/problems/finding.ts';
import { type Channel, type Item, read } from '../../data/api.ts';
import { useQuery } from '../../data/query.ts';
import { rulesOf } from '../../data/rules.ts';
import { itemHref } from '../../shell/route.ts';
import { useView } from '../../shell/view.ts';
import { momentOf } from '../../text/time.ts';
import { draftFor } from '../cross-post.tsx';
import { type Draft, draftOf } from '../draft.ts';
import type { Rehearsal } from '../gates.tsx';
import { PostPreview } from './post.tsx';

/** The checks whose other item is one that the draft is like. */
const OF_SAMENESS = ['duplicate', 'citation'];

interface Props {
  draft: Draft;
  item?: Item;
  channels: Channel[];
  rehearsal: Rehearsal;
}

export function Preview({ draft, item, channels, rehearsal }: Props) {
  const { now, zone } = useView();
  function timeIn({ name, timezone }: Channel) {
    const expected = rehearsal.items.find((each) => (item ? each.id === item.id : each.channel === name));
    const at = item?.publishedAt ?? expected?.predictedAt;
    return at && `${momentOf(at, timezone, now)}${timezone === zone ? '' : ` in ${timezone}`}`;
  }
  const titleOf = ({ name }: Channel) => (channels.length > 1 ? `Preview for ${name}` : 'Preview');
  const like = [...rehearsal.problems, ...rehearsal.warnings].find(
    ({ check = '', other }) => other && OF_SAMENESS.includes(check),
  );
  return (
    <div class="previews stack">
      {channels.map((channel) => (
        <section key={channel.name} class="card panel preview" aria-label={titleOf(channel)}>
          <header>
            <h2>{titleOf(channel)}</h2>
            <p class="muted">{timeIn(channel)}</p>
          </header>
          <Piece draft={draftFor(channel, draft)} item={item} channel={channel} />
        </section>
      ))}
      {like?.other && <Earlier key={like.other.id} {...like.other} />}
    </div>
  );
}

function Piece({ draft, item, channel }: { draft: Draft; item?: Item; channel: Channel }) {
  if (rulesOf(channel).publishes === 'posts') {
    return (
      <>
        {draft.posts.map((part) => (
          <PostPreview key={part.key} part={part} draft={draft} item={item} channel={channel} />
        ))}
      </>
    );
  }
  return (
    <article class="stack tight" dir="auto">
      {draft.title && <h3>{draft.title}</h3>}
      {draft.summary && <p class="muted">{draft.summary}</p>}
      <p class="whole">{draft.posts[0].text || <span class="muted">Your text will appear here.</span>}</p>
    </article>
  );
}

/** The piece that the draft repeats or resembles, drawn the same way, so that the writer can judge. */
function Earlier({ id }: OtherItem) {
  const { channels, now } = useView();
  const item = useQuery(id, () => read('show', { id })).data?.item;
  const channel = channels.find(({ name }) => name === item?.channel);
  if (!item || !channel) return null;
  const at = item.publishedAt ?? item.predictedAt;
  const when = at && momentOf(at, channel.timezone, now);
  return (
    <section class="card panel earlier-post warn" aria-label="The earlier post">
      <header>
        <h2>The earlier post</h2>
        <a href={itemHref(item)}>
          {[item.publishedAt ? 'Published' : 'Queued', when].filter(Boolean).join(' · ')}
        </a>
      </header>
      <Piece draft={draftOf(item, channel.timezone)} item={item} channel={channel} />
    </section>
  );
}
