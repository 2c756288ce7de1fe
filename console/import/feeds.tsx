import { act } from '../data/act.ts';
import { type Result, read } from '../data/api.ts';
import { useQuery } from '../data/query.ts';
import { useView } from '../shell/view.ts';
import { momentOf } from '../text/time.ts';
import { count, type Look, listOf } from '../text/words.ts';
import { ActButton } from '../ui/act-button.tsx';
import { Badge, Empty, Loaded, Outlink, PageHead } from '../ui/parts.tsx';
import { Said } from '../ui/said.tsx';
import { WaysIn } from './page.tsx';

type Feed = Result<'feeds'>['feeds'][number];

export function FeedsPage() {
  const { zone, may } = useView();
  const query = useQuery('feeds', () => read('feeds', {}));
  const readNow = () =>
    act('read-feeds', {}, 'New entries were queued', { needless: 'Nothing new was queued' });
  return (
    <div class="column">
      <PageHead title="Feeds" note={`Each new entry goes through the gates · ${zone}`}>
        <WaysIn current="feeds" />
      </PageHead>
      <Loaded query={query}>
        {({ feeds }) =>
          feeds.length === 0 ? (
            <Empty icon="feed" title="No feed is followed">
              <p>Name a site's RSS, Atom or JSON feed in the settings, and its new entries will be queued.</p>
            </Empty>
          ) : (
            <>
              {feeds
                .toSorted((a, b) => Number(!a.error) - Number(!b.error))
                .map((feed) => (
                  <Health key={feed.url} {...feed} />
                ))}
              {may.write && (
                <div class="row end">
                  <ActButton run={readNow}>Read now</ActButton>
                </div>
              )}
            </>
          )
        }
      </Loaded>
    </div>
  );
}

function lookOf({ error, lastReadAt }: Feed): Look {
  if (error) return { label: 'Failing', tone: 'bad', icon: 'alert' };
  return lastReadAt
    ? { label: 'Healthy', tone: 'good', icon: 'check' }
    : { label: 'Not read yet', tone: 'plain', icon: 'clock' };
}

function Health(feed: Feed) {
  const { zone, now } = useView();
  const { url, channels, lastReadAt, nextReadAt, error, failingSince, lastNews } = feed;
  const moment = (time: string) => momentOf(time.replace(/\d\d(\.\d+)?Z$/, '00Z'), zone, now);
  return (
    <section class="card panel stack feed" aria-label={url}>
      <div class="row headed">
        <div>
          <h2>{url.replace(/^https?:\/\//, '')}</h2>
          <p class="muted small">To {listOf(channels)}</p>
        </div>
        <Badge {...lookOf(feed)} />
      </div>
      {error && (
        <p>
          {failingSince && <b>First failed: {moment(failingSince)}. </b>}
          <Said text={error} />
        </p>
      )}
      <dl>
        <div>
          <dt>Last read</dt>
          <dd>{lastReadAt ? moment(lastReadAt) : 'Never'}</dd>
        </div>
        <div>
          <dt>Next read</dt>
          <dd>{Date.parse(nextReadAt) <= now ? 'Due now' : moment(nextReadAt)}</dd>
        </div>
        <div>
          <dt>Last new entry</dt>
          <dd>
            {lastNews ? `${moment(lastNews.at)} · ${count(lastNews.added, 'post')} queued` : 'None yet'}
          </dd>
        </div>
      </dl>
      {lastNews && lastNews.leftCount > 0 && (
        <details open={lastNews.leftCount <= 3}>
          <summary>{lastNews.leftCount.toLocaleString('en')} left out then</summary>
          <ul class="problems">
            {lastNews.left.map(({ title, link, channel, message }) => (
              <li>
                {link ? <Outlink url={link}>{title || link}</Outlink> : title}
                <p class="muted">
                  {channel && channels.length > 1 && `In ${channel}: `}
                  <Said text={message} />
                </p>
              </li>
            ))}
          </ul>
        </details>
      )}
    </section>
  );
}
