import { count } from '../text/words.ts';
import type { Engaged } from './engagement.tsx';

const DAYS = { mon: 'Mon', tue: 'Tue', wed: 'Wed', thu: 'Thu', fri: 'Fri', sat: 'Sat', sun: 'Sun' };

/** An hour is called the best only on the word of this many posts. */
const ENOUGH_POSTS = 3;

const clockOf = (hour: number) => `${String(hour).padStart(2, '0')}:00`;

const SHORT = new Intl.NumberFormat('en', { notation: 'compact' });

/** The week, with a row for each hour in which a post went out. */
export function Hours({ hours }: Pick<Engaged, 'hours'>) {
  const counted = hours.flatMap(({ median, ...hour }) => (median === null ? [] : { ...hour, median }));
  const ranked = counted.toSorted((a, b) => b.median - a.median || b.posts - a.posts);
  const most = ranked[0]?.median || 1;
  const best = ranked.find(({ posts, median }) => posts >= ENOUGH_POSTS && median > 0);
  const rows = [...new Set(counted.map(({ hour }) => hour))].sort((a, b) => a - b);

  function cellOf(day: string, hour: number) {
    const found = counted.find((each) => each.day === day && each.hour === hour);
    if (!found) return <td key={day} />;
    return (
      <td key={day} class="info" style={{ '--share': found.median / most }}>
        <b>{SHORT.format(found.median)}</b>
        <small>
          {found.posts}
          <span>{found.posts === 1 ? ' post' : ' posts'}</span>
        </small>
      </td>
    );
  }

  return (
    <div class="stack tight">
      <table class="hours">
        <thead>
          <tr>
            <td />
            {Object.values(DAYS).map((name) => (
              <th key={name} scope="col">
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((hour) => (
            <tr key={hour}>
              <th scope="row">{clockOf(hour)}</th>
              {Object.keys(DAYS).map((day) => cellOf(day, hour))}
            </tr>
          ))}
        </tbody>
      </table>
      <p class="muted small">
        {best
          ? `The best is ${DAYS[best.day]} ${clockOf(best.hour)}, with a median of ${SHORT.format(best.median)} over ${count(best.posts, 'post')}.`
          : `It is too soon to name a best hour. That takes ${ENOUGH_POSTS} posts in it that drew a response.`}
      </p>
    </div>
  );
}
