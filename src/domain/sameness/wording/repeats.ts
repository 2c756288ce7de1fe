import { bodyOverlap } from './body.ts';
import { type Sketch, strongTerms } from './fingerprint.ts';
import { hashOf } from './hash.ts';
import { differInOnePlace } from './outline.ts';
import { isFigure, isStrong, type Kind } from './terms.ts';
import { CONJUNCTIONS } from './vocabulary.ts';

/** Why a later piece is the same as an earlier one. */
const REPEATS = ['reworded', 'renumbered', 'same-body'] as const;

/** A repeat, or else what the later piece has of its own. */
export type Contrast =
  | (typeof REPEATS)[number]
  | 'other-media'
  | 'other-body'
  | 'other-link'
  | 'other-number'
  | 'new-words'
  | 'other-words'
  | 'lost-words'
  | 'exchanged'
  | 'no-words';

export const isRepeat = (finding: Contrast): boolean => REPEATS.some((each) => each === finding);

/** A body repeats another if `most` of it is old and one is `whole` in the other, or if it is only `retouched`. */
const BODY = { most: 0.5, whole: 0.9, retouched: 0.65, fewPhrases: 20 };
/** In a shared frame, so few words changed are the point. More are a rewrite or a cut. */
const FEW = 2;
/** The most terms in a name that changes places with another. */
const LONGEST_NAME = 3;
const JOINS_A_LIST = new Set([...CONJUNCTIONS].map(hashOf));

/**
 * Looks for proof that `later` says nothing that `earlier` did not. It asks nothing of the rest of the history, so
 * the forecast and a slot, which read different amounts of that, always agree.
 */
export function examine(earlier: Sketch, later: Sketch): Contrast {
  if (later.media !== undefined && later.media !== earlier.media) return 'other-media';
  if (later.body) return repeatsBody(earlier, later) ? 'same-body' : 'other-body';
  if (later.short && later.checksum === undefined) return 'no-words';
  const finding = examineTerms(earlier, later);
  if (finding !== 'reworded') return finding;
  const renumbered = later.label !== undefined && later.label !== earlier.label;
  if (later.teaser && renumbered) return 'other-number';
  // A few words out of a longer text may well describe another page.
  const vague = isPointer(later) || strongTerms(earlier).length - strongTerms(later).length > FEW;
  if (vague && later.links.some((link) => !earlier.links.includes(link))) return 'other-link';
  return renumbered ? 'renumbered' : 'reworded';
}

/** Whether its words say too little to tell what it links to. */
const isPointer = ({ short, teaser }: Sketch): boolean => short || teaser;

/** The hashes that any piece must have, for a `later` with no body to repeat it. They narrow a search. */
export function hashesNeeded(later: Sketch): number[] {
  const needed = later.checksum === undefined ? strongTerms(later) : [later.checksum];
  if (later.media !== undefined) needed.push(later.media);
  if (later.teaser && later.label !== undefined) needed.push(later.label);
  return isPointer(later) ? [...needed, ...later.links] : needed;
}

function repeatsBody(earlier: Sketch, later: Sketch): boolean {
  if (!earlier.body || !later.body) return false;
  if (earlier.body.checksum === later.body.checksum) return true;
  if (isNextInstalment(earlier, later)) return false;
  const { ofEarlier, ofLater } = bodyOverlap(earlier.body, later.body);
  if (Math.max(ofEarlier, ofLater) >= BODY.whole && ofLater >= BODY.most) return true;
  // A body of a line or two is like a post: under a heading of its own, a changed word is the point.
  const isSlight = later.body.phrases.length < BODY.fewPhrases && kindsOnlyIn(later, earlier).some(isStrong);
  return ofLater >= BODY.retouched && earlier.body.figures === later.body.figures && !isSlight;
}

/** Release notes and monthly reports fill in a form, and their headings differ in a version, a date or a stage. */
function isNextInstalment(earlier: Sketch, later: Sketch): boolean {
  const own = [...kindsOnlyIn(earlier, later), ...kindsOnlyIn(later, earlier)];
  const framed = own.length <= earlier.terms.length + later.terms.length - own.length;
  return framed && (earlier.label !== later.label || own.some(isFigure));
}

export const kindsOnlyIn = (sketch: Sketch, other: Sketch): Kind[] =>
  sketch.kinds.filter((_, at) => !other.terms.includes(sketch.terms[at] as number));

function examineTerms(earlier: Sketch, later: Sketch): Contrast {
  const [added, lost] = [kindsOnlyIn(later, earlier), kindsOnlyIn(earlier, later)];
  if (added.includes('sign') && lost.includes('sign')) return 'new-words';
  if (earlier.checksum !== undefined || later.checksum !== undefined) {
    return earlier.checksum === later.checksum ? 'reworded' : 'other-words';
  }
  if (added.some(isStrong)) return 'new-words';
  const inBoth = (hash: number) => earlier.terms.includes(hash) && isStrong(kindIn(later, hash) ?? 'weak');
  const [before, after] = [earlier.terms.filter(inBoth), later.terms.filter(inBoth)];
  const inOrder = after.every((hash, at) => hash === before[at]);
  if (inOrder && differInAWord(earlier, later)) return added.length > 0 ? 'new-words' : 'lost-words';
  if (inOrder && differInOnePlace(earlier.outline, later.outline)) return 'new-words';

  // A cut says nothing new, unless it takes a pivot, more than it leaves, or a part of a list of names or teasers.
  const cut = lost.filter(isStrong).length;
  const isList = later.teaser || lost.filter(isStrong).every((kind) => kind === 'name');
  if (lost.includes('pivot') || cut > (isList && inOrder ? 0 : after.length)) return 'lost-words';
  return !inOrder && areExchanged(before, after, later) ? 'exchanged' : 'reworded';
}

const kindIn = ({ terms, kinds }: Sketch, hash: number): Kind | undefined => kinds[terms.indexOf(hash)];

/** In a shared frame, a word or two lost, a change of tense or state, or one small word in the place of another. */
function differInAWord(earlier: Sketch, later: Sketch): boolean {
  const [added, lost] = [kindsOnlyIn(later, earlier), kindsOnlyIn(earlier, later)];
  const cut = lost.filter(isStrong).length;
  if (cut > 0) return cut <= FEW;
  const changes = [...added, ...lost].filter((kind) => kind !== 'sign');
  const placeOfOwn = (own: Sketch, other: Sketch) =>
    own.terms.findIndex((hash) => !other.terms.includes(hash));
  const isSwap = changes.length === 2 && placeOfOwn(earlier, later) === placeOfOwn(later, earlier);
  return isSwap || (changes.length <= FEW && changes.includes('state'));
}

/** Whether two things have changed places in one frame, as in "Leeds beat York" and "York beat Leeds". */
function areExchanged(before: number[], after: number[], later: Sketch): boolean {
  const moved = after.flatMap((hash, at) => (hash === before[at] ? [] : [at]));
  const [from = 0, to = 0] = [moved[0], moved.at(-1)];
  const [old, fresh] = [before.slice(from, to + 1), after.slice(from, to + 1)];
  // Two plain words side by side are a list, whose order says nothing, unless a word such as "to" relates them.
  const [start = 0, end] = fresh.map((hash) => later.terms.indexOf(hash));
  const areRelated = later.terms.slice(start + 1, end).some((hash) => !JOINS_A_LIST.has(hash));
  if (moved.length === 2 && (old.length > 2 || areRelated)) return true;
  // A table or a chart keeps its frame in place, and deals its names out anew.
  const isNamed = (at: number) => /name|number/.test(kindIn(later, after[at] as number) ?? '');
  if (moved.length < old.length && moved.every(isNamed)) return true;
  const first = old.slice(0, fresh.length - fresh.indexOf(old[0] as number));
  const last = old.slice(old.indexOf(fresh[0] as number));
  const kinds = [...first, ...last].map((hash) => kindIn(later, hash));
  if (kinds.includes('word') || Math.max(first.length, last.length) > LONGEST_NAME) return false;
  // Nothing marks a name in Chinese characters, and neighbouring phrases change places freely.
  return !kinds.includes('character') || first.length === last.length || kinds.length < old.length;
}
