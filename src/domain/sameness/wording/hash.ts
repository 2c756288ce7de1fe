const DIGITS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_';
const DIGIT_VALUES = Uint8Array.from({ length: 128 }, (_, code) => DIGITS.indexOf(String.fromCharCode(code)));
/** Five digits hold 30 bits: a hash, and three bits to spare. */
const WIDTH = 5;
export const HASHES = 2 ** 27;

/** FNV-1a, stirred and cut to 27 bits. A cryptographic hash would cost more than all the rest. */
export function hashOf(key: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < key.length; at++) hash = Math.imul(hash ^ key.charCodeAt(at), 0x01000193);
  return Math.imul(hash ^ (hash >>> 15), 0x9e3779b1) >>> 5;
}

export function encode(values: number[], width = WIDTH): string {
  const digits: string[] = [];
  for (const value of values) {
    for (let place = width - 1; place >= 0; place--) digits.push(DIGITS.charAt((value >> (6 * place)) & 63));
  }
  return digits.join('');
}

export function decode(text = '', width = WIDTH): number[] {
  const values: number[] = [];
  for (let from = 0; from < text.length; from += width) {
    let value = 0;
    for (let at = from; at < from + width; at++)
      value = value * 64 + (DIGIT_VALUES[text.charCodeAt(at)] ?? 0);
    values.push(value);
  }
  return values;
}
