import type { Result } from '../data/api.ts';
import { itemHref } from '../shell/route.ts';
import { count } from '../text/words.ts';
import { Counts } from '../ui/counts.tsx';
import { Banner, Figure, Panel } from '../ui/parts.tsx';
import { Said } from '../ui/said.tsx';
import { Bars } from './bars.tsx';
import { Hours } from './hours.tsx';

export type Engaged = Result<'report'>['engagement'];

const SUMS = [
  ['likes', 'Likes'],
  ['reposts', 'Reposts'],
  ['replies', 'Replies'],
] as const;

const spell = (value: number | null) => value?.toLocaleString('en', { maximumFractionDigits: 1 }) ?? '–';

/** Of one channel. One whose destination counts nothing, as a folder does not, has none. */
export function Engagement({ channels: [figures], items, hours, categories }: Engaged) {
  if (!figures || figures.posts + figures.unknown === 0) return null;
  const { posts, unknown, median, trouble } = figures;
  return (
    <section class="stack engagement" aria-label="Engagement">
      <h2>Engagement</h2>
      {trouble && (
        <Banner tone="warn" icon="alert">
          <p>
            <b>The counts may be old.</b> <Said text={trouble} />
          </p>
        </Banner>
      )}
      <dl class="card figures">
        <Figure label="Median for a post" value={spell(median)}>
          {unknown > 0
            ? `${posts} of ${count(posts + unknown, 'post')} counted`
            : `Of ${count(posts, 'post')}`}
        </Figure>
        {SUMS.map(([kind, label]) => {
          const { total, posts } = figures[kind];
          return (
            <Figure key={kind} label={label} value={spell(total)}>
              {total === null ? 'Not known' : `${spell(total / posts)} a post`}
            </Figure>
          );
        })}
      </dl>
      {posts > 0 && (
        <div class="charts even">
          <Panel title="Best hours" note="The median of a post's likes, reposts, replies and quotes">
            <Hours hours={hours} />
          </Panel>
          <Panel title="Best posts">
            <ol class="best">
              {items.map((item) => (
                <li key={item.id}>
                  <a class="excerpt" dir="auto" href={itemHref(item)}>
                    {item.text || 'No text'}
                  </a>
                  <Counts {...item} />
                </li>
              ))}
            </ol>
          </Panel>
          {categories.some(({ category }) => category) && (
            <Panel title="By category" note="The median for a post">
              <Bars
                empty=""
                bars={categories.map(({ category, median, posts }) => ({
                  label: `${category ?? 'No category'} (${count(posts, 'post')})`,
                  value: median ?? 0,
                  text: spell(median),
                  tone: 'info',
                }))}
              />
            </Panel>
          )}
        </div>
      )}
    </section>
  );
}
