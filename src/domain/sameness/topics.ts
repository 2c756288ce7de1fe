import { normalized } from '../text/normalized.ts';

/** Names, each with its aliases. */
export interface Topics {
  subjects: Record<string, string[]>;
  platforms: Record<string, string[]>;
}

export interface Topical {
  topic?: string;
  title?: string;
  tags?: string[];
}

interface Topic {
  key: string;
  /** It was declared, or a tag names its subject. A word in a title may be used in another sense. */
  firm: boolean;
}

/** Scripts that put no spaces between words have no word boundaries to respect. */
const LETTER = '[[\\p{L}\\p{N}]--[\\p{scx=Han}\\p{scx=Hiragana}\\p{scx=Katakana}\\p{scx=Thai}]]';
const isLetter = new RegExp(LETTER, 'v');

const fold = (text: string): string => normalized(text, 'NFKC').toLowerCase().trim();

function wholeWords(alias: string): string {
  const words = alias.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&').replace(/[ _-]+/g, '[ _\\-]+');
  const start = isLetter.test(alias.at(0) ?? '') ? `(?<!${LETTER})` : '';
  const end = isLetter.test(alias.at(-1) ?? '') ? `(?!${LETTER})` : '';
  return start + words + end;
}

const compiled = new WeakMap<object, [string, RegExp][]>();

function namesIn(text: string, aliases: Record<string, string[]>): string[] {
  const patterns =
    compiled.get(aliases) ??
    Object.entries(aliases).map(([name, others]): [string, RegExp] => {
      const spellings = [name, ...others].map(fold).filter(Boolean);
      return [fold(name), new RegExp(spellings.map(wholeWords).join('|'), 'v')];
    });
  compiled.set(aliases, patterns);
  return patterns.filter(([, pattern]) => pattern.test(text)).map(([name]) => name);
}

/**
 * The item's own `topic`, or else every subject and platform that its title and tags name. Platforms count, so
 * one subject on two platforms gives two keys; but a platform alone is not what a piece is about.
 */
export function topicOf({ topic, title = '', tags = [] }: Topical, topics: Topics): Topic | undefined {
  if (topic) return { key: fold(topic), firm: true };
  if (!title && tags.length === 0) return undefined;
  const text = fold([title, ...tags].join('\n'));
  const subjects = namesIn(text, topics.subjects);
  if (subjects.length === 0) return undefined;
  const key = [...new Set([...subjects, ...namesIn(text, topics.platforms)])].sort().join('+');
  return { key, firm: namesIn(fold(tags.join('\n')), topics.subjects).length > 0 };
}
