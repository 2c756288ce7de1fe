import { stemOf } from './stem.ts';

const list = (words: string): string[] => words.trim().split(/\s+/);

export const STOP_WORDS = new Set(
  list(`
    a about across after again against ahead all along also am amid among an and any are around as at be
    because been before being between both but by can could did do does during each for from had has have he
    her here him his how i if in into is it its just may me might my near of on onto or our over per said
    say says she should so some still such than that the their them then there these they this those through
    to too toward towards upon us very via was we were what when where which while who whom whose why will
    with would yet you your`),
);

const CARDINALS = list('zero one two three four five six seven eight nine ten eleven twelve');
const ORDINALS = list('zeroth first second third fourth fifth sixth seventh eighth ninth tenth');

export const NUMBER_WORDS = new Map(
  [CARDINALS, ORDINALS].flatMap((words) => words.map((word, value) => [word, String(value)] as const)),
);

/** Everyday words that a rewrite trades for one another, with the forms that no suffix rule reaches. */
const SYNONYMS = [
  'kill die died dies dying dead death',
  'injure injury wound hurt',
  'arrest detain',
  'hit strike struck',
  'attack assault raid',
  'blast explosion explode',
  'earthquake quake',
  'fire blaze',
  'protest demonstration',
  'resign quit',
  'ban prohibit forbid',
  'begin began start',
  'end finish',
  'stop halt',
  'release launch unveil',
  'buy bought acquire purchase',
  'sell sold sale',
  'deal agreement pact',
  'talks negotiate negotiation',
  'win won victory',
  'beat defeat',
  'lose lost loss',
  'rise rose climb increase gain',
  'fall fell drop decline decrease',
  'cut reduce',
  'choose chose chosen pick select',
  'approve endorse',
  'reject refuse',
  'condemn denounce criticize criticise',
  'promise pledge vow',
  'urge ask',
  'investigate investigation probe inquiry',
  'find found discover',
  'show reveal',
  'make made create',
  'build built',
  'take took taken',
  'give gave given',
  'hold held',
  'meet met',
  'send sent',
  'shoot shot',
  'write wrote written',
  'use used uses using',
  'fix repair',
  'help aid assist',
  'save rescue',
  'claim allege allegation',
  'praise hail',
  'strong powerful',
  'former ex',
  'weapon arms',
  'plane jet aircraft airliner',
  'prison jail',
  'soldier troops',
  'author writer',
  'company firm',
  'film movie',
  'error mistake',
  'delete remove',
  'chief head boss',
  'government govt',
  'election vote poll',
  'big large huge',
  'small little tiny',
  'fast quick rapid',
  'easy simple',
  'photo picture',
  'child children kid',
  'man men',
  'woman women',
  'person people',
  'not no never cannot',
];

/** From a stem to the stem that stands for its class. */
export const SYNONYM_OF = new Map(
  SYNONYMS.map((words) => list(words).map(stemOf)).flatMap((stems) =>
    stems.map((stem) => [stem, stems[0] ?? stem] as const),
  ),
);
