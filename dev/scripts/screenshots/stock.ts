/** What an account about running small services might post. */
export const NOTES = [
  'A backup that has never been restored is a hope. Pick one this week and try it.',
  'Name an alert for what the user sees. "Checkout is slow" beats "p99 over threshold" at 3 a.m.',
  'The fastest query is still the one that you deleted.',
  'Retries without jitter turn one small outage into a very punctual stampede.',
  'Write the rollback steps before the migration. If you cannot, that is the review.',
  'Small pull requests get read. Large ones get approved.',
  'Certificates expire on weekends. Nobody knows how they can tell.',
  'Log the decision along with its inputs, and the bug report writes itself.',
  'A queue does not fix overload. It only lets you choose when to find out.',
  'Every timeout in your code is a guess. Leave a comment saying whose, and why.',
  'Feature flags need a removal date, or they become architecture.',
  'Store instants in UTC. Store appointments with their zone. They are different things.',
  'If the runbook says "just restart it", let a script do that and go back to sleep.',
  'Friday reading: your own error messages, aloud, as if you were new here.',
  'The best dashboard we have shows four numbers. It used to show forty.',
  'Cache invalidation gets easier once you agree how stale is fine.',
  'Weekend project: unplug the staging database and see who notices first.',
  'Boring technology is the kind whose failures already have a search result.',
  'An estimate is a range. Anyone who gives you one number has rounded off the risk.',
  'Delete a flaky test or mend it today. Ignoring it teaches everyone to ignore red.',
];

/** For the weeks before the one that is shown. */
export const TIPS = [
  'Pin your base images.',
  'Read the slow query log on Mondays.',
  'Give every cron job an owner.',
  'Rotate one key today, for practice.',
  'Graph the disk before it is full.',
  'Keep staging small and honest.',
  'Say no to one more microservice.',
  'Put units in your variable names.',
  'Time the deploy, then halve it.',
  'Check what your linter ignores.',
  'Archive the repos that nobody builds.',
  'Page a person only for a decision.',
  'Test with an empty table too.',
  'Number your migrations by date.',
  'Ask what happens on the 29th of February.',
  'Turn the debug logging off again.',
  'Write down who can change DNS.',
  'Set a budget alarm on day one.',
  'Make the safe command the short one.',
  'Walk a new hire through an incident.',
  'Prefer one big box to five small ones.',
  'Upgrade a little, and often.',
  'Thank whoever wrote the docs.',
];

export const REHASHES = [
  'Name an alert for what the user sees: at 3 a.m., "checkout is slow" beats "p99 over threshold".',
  'Without jitter, retries turn one small outage into a very punctual stampede.',
];

export const STORIES = {
  'disk-outage': 'A frank postmortem of a full disk, and the alert that went to an empty room',
  'dns-ttl': 'New measurements of how long resolvers really keep a record',
  'leap-smear': 'How three clouds smear a leap second, and where they disagree',
};

export const THREAD = {
  text: 'Three things that we learned from moving a cron job off a laptop:',
  thread: ['The laptop had been the monitoring.', 'Nobody knew which time zone it ran in.', 'It ran twice.'],
};

export const ARTICLES = [
  { title: 'What a deadline is for', text: 'A late post can be worse than none.' },
  { title: 'Reading a postmortem', text: 'Begin with the timeline, and leave the summary for last.' },
  { title: 'One table is enough', text: 'Most small services need fewer moving parts than they have.' },
];

export const ENTRIES = [
  { slug: 'winter-capacity', title: 'Planning capacity for the winter peak', published: '04 09:00' },
  { slug: 'one-queue', title: 'Why we went back to a single job table', published: '27 19:00' },
];

/** A file to import. One row repeats a post. */
export const SHEET = `Text,at
"Put the request id in the error page. Support will thank you, and so will you.",
A health check that asks nothing of the database will pass all through the outage.,
"${NOTES[5]} #reviews",
"Office hours: bring the graph that you cannot explain.",2027-02-02 16:00
Measure the queue by the age of its oldest job and not by its length.,
`;

export const DRAFT =
  'Sunrise from the on-call desk, after a night with no pages at all. Quiet is a feature. #ops';

export const SUNRISE = `<svg xmlns="http://www.w3.org/2000/svg" width="1200" height="800">
  <linearGradient id="sky" x2="0" y2="1"><stop stop-color="#7d9be0"/><stop offset=".65" stop-color="#ffd2a1"/></linearGradient>
  <rect width="1200" height="800" fill="url(#sky)"/><circle cx="800" cy="450" r="96" fill="#fff4d6"/>
  <path d="M0 520Q220 380 470 490T1200 450V800H0z" fill="#8b87b8"/>
  <path d="M0 600Q320 660 620 570T1200 600V800H0z" fill="#565f96"/>
  <path d="M0 690Q260 620 600 700T1200 690V800H0z" fill="#313a68"/></svg>`;
