import { readFingerprint } from './fingerprint.ts';
import { hashOf } from './hash.ts';
import { hashesNeeded } from './repeats.ts';

/** Equal for two texts that have the same strong terms, in any order and whatever their trimmings. */
export function gistOf(fingerprint: string): number {
  const sketch = readFingerprint(fingerprint);
  return sketch.body?.checksum ?? hashOf(new Int32Array(hashesNeeded(sketch)).sort().join());
}
