import { type Evidence, kindOf, latenessOf } from './evidence.ts';
import { blank, showOutput, tint } from './screen.ts';
import { timeOfDay } from './stage.ts';

/** The records as the PDS holds them. A facet's words are cut from the text by its own byte offsets. */
export function showPosts(evidence: Evidence): void {
  const lateness = latenessOf(evidence);
  for (const [index, { uri, value }] of evidence.posts.entries()) {
    const slot = evidence.slots.find((each) => each.uri === uri);
    blank();
    showOutput(tint('bold', value.text));
    for (const { index: bytes, features } of value.facets ?? []) {
      const words = Buffer.from(value.text).toString('utf8', bytes.byteStart, bytes.byteEnd);
      for (const feature of features) {
        detail(kindOf(feature), 'did' in feature ? `${words} is ${feature.did}` : words);
      }
    }
    if (slot) detail('arrived', `${lateness[index]} ms after ${timeOfDay(Date.parse(slot.at))}`);
    detail('record', uri);
  }
}

const detail = (label: string, text: string) => showOutput(`  ${tint('dim', label.padEnd(7))}  ${text}`);
