import { stemOf } from './stem.ts';

const setOf = (words: string): Set<string> => new Set(words.trim().split(/\s+/));

/** Words that never change what an English text says. */
export const STOP_WORDS = setOf(`
  a about across all along also am amid among an and any are around as at be because been being both but by did
  do does during each every for had has have here i if in is it its just let lets me much my now of on onto
  our ours per please quite really said say says simply so such that the their them then there these they
  this those through throughout too toward towards upon us very via we whether which while whom whose with
  within you your yours`);

export const AUXILIARIES = setOf('am are be been did do does had has have is');

/** Words that join the members of a list, whose order says nothing. */
export const CONJUNCTIONS = setOf('or und oder et ou y e o en');

/** Words that say when, or how things stand. They are the point if nothing else changes: "is closed again". */
export const STATES = setOf(`
  again already still today was were will would yet available away back coming finally full gone over ready`);

/**
 * Words that a rewrite adds and drops freely. They count only where one takes the place of another in a shared
 * frame. Other languages' function words are all here, as one may be a real word of another.
 */
export const WEAK_WORDS = setOf(`
  able absolutely actually ahead always announce announced announces anybody anyone best brand came can come
  comes completely currently even ever everybody everyone everything extremely far from get gets getting go goes
  going good got great he her him his how if includes including know learn like look looking lots made make
  makes making many means must near need needed needs new news official officially once or other own packed
  plenty plus put read remember report reports right set she should since sure take taken takes taking thing
  things time to took totally use used uses using want wanted wants way well went what when whenever where who
  why into than keep keeps kept tell tells try trying ensure whatever wherever something somewhere anywhere truly
  certainly definitely indeed generally basically therefore thus however though although instead happy glad
  pleased delighted thrilled excited proud

  aber auch auf aus bei das dem den der des ein eine einem einen einer für im ist jetzt mit sich sie sind und
  unser unsere vom von wir wird zu zum zur als am an beim bitte das dass denn dich dir du ihr ihre ihren ihnen
  dein deine deinen die einfach eines es hat haben ins man nun oder sehr uns unserem unseren unserer weil wenn
  au aux avec ce ces cette dans de du en est et la le les nos notre nous ou par pour que qui sont sur un une vos
  votre vous à afin car cet chaque désormais donc elle il ils leur leurs lorsque maintenant ont parce quand sa
  ses si son très tous toutes été
  al con del el es está las lo los nuestra nuestro para por se su sus tu una y ya ahora cada cuando esta este están ha han hemos muy nuestras nuestros o porque sido te tus
  che da della di e gli il è ao com dos em na o os um uma een het op te van voor zijn agora aos foi nas nossa nosso
  pela pelo seu sua alla dei delle nel nella nostra nostro ora sono и в на с по для это`);

/** A negation belongs to the word that follows it. */
export const NEGATIONS = setOf(`
  not no never cannot nor neither none nothing nobody without unable
  nicht kein keine keinen nie ohne pas jamais aucun aucune sans nunca sin non mai senza não sem niet geen inte
  ikke не нет без değil tidak 안 못`);

/** Words that a text cannot lose and still say the same: dates, doubts, directions and stages. */
export const PIVOTS = setOf(`
  monday tuesday wednesday thursday friday saturday sunday tomorrow tonight yesterday
  january february march april may june july august september october november december
  almost nearly partly might could maybe perhaps possible possibly likely unlikely soon proposed planned expected
  false fake denies denied except unless until only
  before after against above below under down off less fewer
  rc alpha beta pre preview candidate draft nightly`);

/** What calls a thing off. Without it a text says the opposite: "The flood warning is lifted". */
export const REVERSALS = new Set(
  [
    ...setOf(
      'cancel postpone sellout lift withdraw withdrawn suspend resolve scrap retract revoke overturn abandon',
    ),
  ].map(stemOf),
);

const COUNTS = `zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
  seventeen eighteen nineteen twenty`;
const PLACES = 'zeroth first second third fourth fifth sixth seventh eighth ninth tenth';

export const NUMBER_WORDS = new Map(
  [COUNTS, PLACES].flatMap((words) => [...setOf(words)].map((word, value) => [word, String(value)] as const)),
);

/**
 * The words of a teaser, which points at the latest of something: "Today's photograph", "New on the blog". Its
 * link or its number says which, so the same words with another are another post.
 */
export const TEASER = new RegExp(
  [
    String.raw`\b(?:today|tonight|latest|newest|next|upcoming|another|daily|weekly|monthly|episode|newsletter|podcast)\b`,
    String.raw`\b(?:this|last|of the) (?:morning|afternoon|evening|night|day|week|month)|\byesterday`,
    String.raw`\b(?:new|fresh) (?:\w+ )?(?:on|in|from|post|blog|article|video|issue|edition|entry|job|listing|version|release)s?\b`,
    String.raw`\b(?:(?:just|been) (?:published|posted|added|uploaded|in)|(?:is|are|am|re|m|going) (?:now )?(?:out|up|live|online))\b`,
    String.raw`\b(?:heut(?:e|ig)|diese[rn]? woche|des tages|der woche|neue[rs]? (?:folge|beitrag|artikel|video)|neu im)`,
    String.raw`\b(?:aujourd|du jour|(?:cette|de la) semaine|nouve(?:l|au|lle) (?:article|billet|épisode|vidéo))`,
    String.raw`\b(?:hoy\b|hoje\b|oggi\b|vandaag|del día|(?:esta|de la|da) semana|n(?:ue|o)v[oa] (?:entrada|art|epis|v[ií]deo|post))`,
    '今[日回週月夜朝天]|本[日周]|最新|更新|新着|公開しま|投稿しま|配信|開催|오늘|이번 주|сегодня',
  ].join('|'),
  'iu',
);
