// February 2027 at a harbour town's newsroom: a photo each morning, and one other post each evening.

const link = (path: string) => `https://example.com/${path}`;

const VIEWS = ['sunrise over the harbour', 'skaters on the pond', 'the ferry in fog', 'gulls on the quay'];

/** On most days the caption is the same, and only the picture is new. */
export const photos = Array.from({ length: 28 }, (_, day) => ({
  text:
    day % 7 === 5 ? '#caturday' : `Photo of the day${day % 7 ? '' : `: ${VIEWS[day / 7]}`}. Send us yours!`,
  images: [{ path: `photo-${day + 1}.png`, alt: `A reader's photo from February ${day + 1}` }],
}));

const officeHours = (day: number) => ({
  text: `Office hours are today, February ${day}, at 18:00 UTC. Bring your questions for the editors.`,
});

const glossary = (term: string, meaning: string) => ({
  text: `【今週の用語】「${term}」とは、${meaning}のことです。用語集はこちら ${link('glossary')}`,
  langs: ['ja'],
  series: 'glossary',
});

const canals = (part: string) => ({
  text: `A history of the town's canals, Part ${part}: the people who dug them. ${link(`canals/${part}`)}`,
});

const budget = { covers: [link('council/budget.pdf')] };

export const evenings = [
  { text: `Monthly notes, January 2027: what we published, and what you read most. ${link('notes/01')}` },
  { text: 'The swing bridge is closed to all traffic this evening.' },
  { text: 'Update: the swing bridge is open to all traffic this evening.' },
  officeHours(4),
  glossary('満潮', '海面が最も高くなる状態'),
  canals('I'),
  { text: `This week's crossword is up. ${link('crossword/1')}` },
  { id: 'budget', text: 'The council will spend $40 million on the sea wall.', ...budget },
  {
    text: 'Correction: the council will spend $4 million on the sea wall, not $40 million.',
    sequel_to: 'budget',
    relation: 'correction',
    ...budget,
  },
  { text: 'Planning committee approves the car park on Mill Lane.' },
  officeHours(11),
  glossary('干潮', '海面が最も低くなる状態'),
  canals('II'),
  { text: `This week's crossword is up. ${link('crossword/2')}` },
  { text: 'The night ferry will run on Saturday, the harbour office says.' },
  { text: 'The night ferry will not run on Saturday, the harbour office says.' },
  {
    text: 'Where the sea wall money goes: we read the budget line by line.',
    sequel_to: 'budget',
    relation: 'continuation',
    ...budget,
  },
  officeHours(18),
  glossary('大潮', '干満の差が最も大きい時期'),
  canals('III'),
  { text: `This week's crossword is up. ${link('crossword/3')}` },
  { text: `Our tide app 5.2 RC is ready to download. ${link('app')}` },
  { text: 'Planning committee rejects the car park on Mill Lane.' },
  { text: `Our tide app 5.2 is ready to download. ${link('app')}` },
  officeHours(25),
  glossary('小潮', '干満の差が最も小さい時期'),
  canals('IV'),
  { text: `Monthly notes, February 2027: what we published, and what you read most. ${link('notes/02')}` },
];
