import type { Facet } from '../../../destinations/bluesky/facets.ts';
import type { BlobRef, Embed, PostRecord, Write } from '../../../destinations/bluesky/post.ts';
import type { Preview } from '../../../operations/items/preview.ts';
import { plain } from '../terminal.ts';
import type { Printer } from './printer.ts';

type Detail = [label: string, text: string];

export function renderPreview(print: Printer, { channel, destination, at, payload }: Preview): string {
  const body =
    destination === 'bluesky'
      ? records(payload as Write[])
      : lines(typeof payload === 'string' ? payload.trimEnd() : JSON.stringify(payload, null, 2));
  return `${print.heading(channel)} ${print.time(at, channel)}\n\n${body}`;
}

const lines = (text: string): string =>
  text
    .split(/\r?\n/)
    .map((line) => plain(line.replaceAll('\t', '    ')))
    .join('\n');

function records(writes: Write[]): string {
  const count = writes.filter(({ value }) => 'text' in value).length;
  const sections = writes.map(({ value }, index) => {
    if ('text' in value) return (count > 1 ? `[${index + 1}/${count}]\n` : '') + post(value);
    const who = value.allow.map(({ $type, list }) => list ?? RULES[$type.replace(/.*#/, '')]);
    return `Who may reply: ${who.join(', ') || 'nobody'}`;
  });
  return sections.join('\n\n');
}

const RULES: Record<string, string> = {
  mentionRule: 'those it mentions',
  followingRule: 'those the account follows',
  followerRule: "the account's followers",
};

function post({ text, facets = [], embed, langs, labels }: PostRecord): string {
  const details: Detail[] = [
    ...facets.flatMap((facet) => ofFacet(text, facet)),
    ...(embed ? ofEmbed(embed) : []),
    ['langs', langs?.join(', ') ?? ''],
    ['labels', labels?.values.map(({ val }) => val).join(', ') ?? ''],
  ];
  const shown = details
    .filter(([, value]) => value)
    .map(([label, value]) => `  ${label.padEnd(7)}  ${plain(value)}`);
  return [lines(text), ...shown].join('\n');
}

function ofFacet(text: string, { index, features }: Facet): Detail[] {
  const words = Buffer.from(text).toString('utf8', index.byteStart, index.byteEnd);
  return features.map((feature) => {
    if ('uri' in feature) return ['link', feature.uri];
    return 'did' in feature ? ['mention', `${words} is ${feature.did}`] : ['tag', words];
  });
}

function ofEmbed(embed: Embed): Detail[] {
  switch (embed.$type) {
    case 'app.bsky.embed.images':
      return embed.images.map(({ image, alt, aspectRatio: { width, height } }) => [
        'image',
        `${width}x${height} ${ofBlob(image)}, ${alt ? `alt text: ${alt}` : 'no alt text'}`,
      ]);
    case 'app.bsky.embed.external': {
      const { uri, title, description, thumb } = embed.external;
      return [
        ['card', uri],
        ['', title],
        ['', description],
        ['', thumb ? `thumbnail: ${ofBlob(thumb)}` : ''],
      ];
    }
    case 'app.bsky.embed.record':
      return [['quote', embed.record.uri]];
    case 'app.bsky.embed.recordWithMedia':
      return [...ofEmbed(embed.media), ...ofEmbed(embed.record)];
  }
}

const ofBlob = ({ mimeType, size }: BlobRef): string => `${mimeType}, ${size.toLocaleString('en')} bytes`;
