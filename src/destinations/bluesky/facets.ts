import { richText, type Span } from './rich-text.ts';

type FacetFeature =
  | { $type: 'app.bsky.richtext.facet#link'; uri: string }
  | { $type: 'app.bsky.richtext.facet#tag'; tag: string }
  | { $type: 'app.bsky.richtext.facet#mention'; did: string };

export interface Facet {
  index: { byteStart: number; byteEnd: number };
  features: FacetFeature[];
}

type DidOf = (handle: string) => Promise<string | undefined>;

/** A mention that does not resolve, for whatever reason, stays plain text. */
export async function withFacets(written: string, didOf: DidOf): Promise<{ text: string; facets?: Facet[] }> {
  const { text, spans } = richText(written);
  const found = await Promise.all(
    spans.map(async (span) => {
      const feature = await featureOf(span, didOf);
      const index = { byteStart: span.byteStart, byteEnd: span.byteEnd };
      return feature ? [{ index, features: [feature] }] : [];
    }),
  );
  const facets = found.flat();
  return facets.length > 0 ? { text, facets } : { text };
}

async function featureOf(span: Span, didOf: DidOf): Promise<FacetFeature | undefined> {
  if (span.kind === 'link') return { $type: 'app.bsky.richtext.facet#link', uri: span.url };
  if (span.kind === 'tag') return { $type: 'app.bsky.richtext.facet#tag', tag: span.tag };
  const did = await didOf(span.handle);
  return did ? { $type: 'app.bsky.richtext.facet#mention', did } : undefined;
}
