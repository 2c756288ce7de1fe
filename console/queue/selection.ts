import { useRef, useState } from 'preact/hooks';
import type { Item } from '../data/api.ts';

export interface Selection {
  items: Item[];
  /** Whether some of them are beyond the rows on screen. */
  reachesFurther: boolean;
  has(item: Item): boolean;
  /** With `fromLast`, so are the rows between it and the one that was ticked last. */
  toggle(item: Item, fromLast: boolean): void;
  set(items: Item[]): void;
}

/** A tick is of an item as it was seen. One that is edited meanwhile, or leaves the list, loses it. */
export function useSelection(onScreen: Item[]): Selection {
  const [ticked, setTicked] = useState(new Map<string, { item: Item; wasOnScreen: boolean }>());
  const last = useRef('');
  const shown = new Map(onScreen.map((item) => [item.id, item]));
  const has = ({ id, version }: Item) => ticked.get(id)?.item.version === version;
  const further = [...ticked.values()].flatMap(({ item, wasOnScreen }) =>
    wasOnScreen || shown.has(item.id) ? [] : item,
  );
  const items = [...onScreen.filter(has), ...further];
  const set = (items: Item[]) =>
    setTicked(new Map(items.map((item) => [item.id, { item, wasOnScreen: shown.has(item.id) }])));

  function toggle(item: Item, fromLast: boolean) {
    const ends = [item.id, fromLast && last.current]
      .map((id) => onScreen.findIndex((other) => other.id === id))
      .filter((index) => index >= 0);
    const run = onScreen.slice(Math.min(...ends), Math.max(...ends) + 1);
    last.current = item.id;
    set(has(item) ? items.filter((other) => !run.includes(other)) : [...items, ...run]);
  }
  return { items, reachesFurther: further.length > 0, has, toggle, set };
}
