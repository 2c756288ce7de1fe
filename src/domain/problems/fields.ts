/** The fields of a row that a sentence may name, and what the console's form calls each. */
export const FIELD_LABELS = {
  id: 'Id',
  channel: 'Channel',
  channels: 'Channels',
  variants: 'Text for each channel',
  text: 'Text',
  title: 'Title',
  summary: 'Summary',
  tags: 'Tags',
  topic: 'Topic',
  covers: 'Material covered',
  at: 'Pinned',
  plannedFor: 'Not before',
  open: 'In turn',
  reserve: 'Reserve',
  category: 'Category',
  expiresAt: 'Expires',
  evergreen: 'Evergreen',
  after: 'Rests for',
  times: 'Times in all',
  until: 'Returns until',
  repeat: 'Repeats',
  rule: 'Its rule',
  publishedAt: 'Published',
  source: 'Source',
  url: 'Address',
  evidence: 'Its date comes from',
  evidenceNote: 'Where you saw that',
  images: 'Images',
  video: 'Video',
  captions: 'Captions',
  alt: 'Alt text',
  thread: 'Thread',
  quote: 'Quoted post',
  replyTo: 'In reply to',
  repost: 'Repost of',
  card: 'Link card',
  langs: 'Languages',
  labels: 'Sensitive media',
  replies: 'Who may reply',
  spoiler: 'Content warning',
  visibility: 'Visibility',
  series: 'Series',
  sequel_to: 'Follows',
  relation: 'How it follows',
  allowRepeat: 'Reason to allow a repeat',
  announces: 'Announces',
  replaces: 'Replaces',
};

export type FieldName = keyof typeof FIELD_LABELS;

const isFieldName = (name: string): name is FieldName => Object.hasOwn(FIELD_LABELS, name);

/** What the form calls the field at a path such as `thread.0.images.1.alt`: the innermost that it knows. */
export function labelOf(path: string): string {
  const name = path.split('.').findLast(isFieldName);
  return name ? `“${FIELD_LABELS[name]}”` : 'A field';
}
