import type { PreviewSection } from '../kind.ts';
import type { Facet } from './facets.ts';
import type { BlobRef, Embed, ImageEntry, PostRecord, Write } from './post.ts';

type Detail = [label: string, text: string];

export function describeWrites(writes: Write[]): PreviewSection[] {
  const count = writes.filter(({ value }) => 'text' in value).length;
  return writes.map(({ value }, index) => {
    if ('text' in value) {
      const number = count > 1 ? `[${index + 1}/${count}]\n` : '';
      return {
        text: number + value.text,
        details: ofPost(index > 0 ? { ...value, reply: undefined } : value),
      };
    }
    if ('subject' in value) return { text: `Repost of ${value.subject.uri}` };
    const who = value.allow.map(({ $type, list }) => list ?? RULES[$type.replace(/.*#/, '')]);
    return { text: `Who may reply: ${who.join(', ') || 'nobody'}` };
  });
}

const RULES: Record<string, string> = {
  mentionRule: 'those it mentions',
  followingRule: 'those the account follows',
  followerRule: "the account's followers",
};

function ofPost({ text, facets = [], embed, langs, labels, reply }: PostRecord): Detail[] {
  const details: Detail[] = [
    ['reply', reply?.parent.uri ?? ''],
    ...facets.flatMap((facet) => ofFacet(text, facet)),
    ...(embed ? ofEmbed(embed) : []),
    ['langs', langs?.join(', ') ?? ''],
    ['labels', labels?.values.map(({ val }) => val).join(', ') ?? ''],
  ];
  return details.filter(([, value]) => value);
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
      return embed.images.map(ofImage);
    case 'app.bsky.embed.gallery':
      return embed.items.map(ofImage);
    case 'app.bsky.embed.video': {
      const { video, alt = '', aspectRatio, captions = [], presentation = 'video' } = embed;
      return [
        [presentation, ofImage({ image: video, alt, aspectRatio })[1]],
        ['captions', captions.map(({ lang }) => lang).join(', ')],
      ];
    }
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

const ofImage = ({ image, alt, aspectRatio: { width, height } }: ImageEntry): Detail => [
  'image',
  `${width}x${height} ${ofBlob(image)}, ${alt ? `alt text: ${alt}` : 'no alt text'}`,
];

const ofBlob = ({ mimeType, size }: BlobRef): string => `${mimeType}, ${size.toLocaleString('en')} bytes`;
