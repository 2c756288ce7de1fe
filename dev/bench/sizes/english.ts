import { Random } from '../../simulation/random.ts';

const words = (text: string) => text.trim().split(/\s+/);

const SUBJECTS =
  words(`team customer reader engineer editor designer founder student teacher manager writer neighbour
  volunteer partner member visitor maker owner author reviewer gardener baker driver nurse coach artist buyer tenant`);
const VERBS =
  words(`builds tests measures ships explains reviews repairs plans shares teaches writes reads tracks
  questions improves removes compares prints sorts counts records borrows paints cleans moves checks drafts names`);
const QUALITIES =
  words(`small careful quiet simple early honest useful steady clear slow patient modest local shared
  open rough tidy bright narrow heavy spare plain curious familiar practical reliable seasonal ordinary`);
const THINGS =
  words(`release schedule budget habit library garden kitchen workshop report survey lesson market project
  meeting letter design query backup server archive recipe bridge ticket contract notebook timetable invoice
  prototype warehouse festival museum harbour orchard classroom catalogue interview rehearsal journey shelter engine
  window ladder basket signal pattern mistake promise routine estimate deadline handbook checklist dashboard pipeline
  network battery camera printer bicycle railway village forest river bakery studio theatre clinic office factory`);
const LINKS = words('with for near without inside beside through around behind');
const TAGS = words('writing design engineering community learning craft planning research');

/** Posts of 230 to 290 characters, with a tag and a link. All draw on 160 words, and they are the same on every run. */
export function* englishPosts(seed: number): Generator<string, never> {
  const random = new Random(seed);
  // Some words are far commoner than others.
  const one = (list: string[]) => list[Math.floor(list.length * random.next() ** 1.5)];
  const sentence = () =>
    `The ${one(QUALITIES)} ${one(SUBJECTS)} ${one(VERBS)} our ${one(THINGS)} ${one(LINKS)} the ${one(THINGS)}.`;
  for (let count = 0; ; count++) {
    const ending = `#${one(TAGS)} https://example.com/notes/${seed}-${count}`;
    let text = sentence();
    for (let next = sentence(); text.length + next.length + ending.length < 290; next = sentence())
      text += ` ${next}`;
    yield `${text} ${ending}`;
  }
}
