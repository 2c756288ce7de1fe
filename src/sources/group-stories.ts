import { fingerprintOf } from '../domain/sameness/wording/fingerprint.ts';
import { RehashIndex } from '../domain/sameness/wording/rehash-index.ts';
import { canonicalSource } from '../domain/text/canonical-url.ts';
import { addressOf, type Story } from './hacker-news.ts';

/** The submissions of one story. */
type StoryGroup = [first: Story, ...others: Story[]];

/**
 * Gathers the submissions that have one address, or much the same title, keeping their order. Titles are held only
 * against the first of each group, so that a chain of small likenesses cannot join two stories.
 */
export function groupStories(stories: Story[]): StoryGroup[] {
  const groups: StoryGroup[] = [];
  const byAddress = new Map<string, StoryGroup>();
  const byTitle = new RehashIndex<StoryGroup>(stories.length);
  for (const story of stories) {
    const address = canonicalSource(addressOf(story));
    const title = fingerprintOf({ text: story.title });
    // A question has no page elsewhere, so it is never another outlet's telling of a story.
    const couldBeOne = ([first]: StoryGroup) =>
      first.url !== undefined && story.url !== undefined && !numbersDiffer(first.title, story.title);
    let group =
      byAddress.get(address) ??
      byTitle.repeated(title, couldBeOne) ??
      byTitle.resembled(title, couldBeOne)?.value;
    if (group) group.push(story);
    else {
      group = [story];
      groups.push(group);
      byTitle.add(title, group);
    }
    byAddress.set(address, group);
  }
  return groups;
}

/** "Rust 1.90 released" and "Rust 1.91 released" are two stories. */
function numbersDiffer(one: string, other: string): boolean {
  const [ours = [], theirs = []] = [one, other].map((title): string[] => title.match(/\d+(\.\d+)*/g) ?? []);
  return ours.length > 0 && theirs.length > 0 && !ours.some((number) => theirs.includes(number));
}
