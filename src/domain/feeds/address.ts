import { checksumOf } from '../checksum.ts';

// A private feed has its password in the query of its address. So the query is in no message, item or export, and a
// deployment has a stand-in for it.

const STAND_IN = /\?withheld=([0-9a-f]{24})$/;

/** A feed's address for a message or an item. */
export const feedName = (url: string): string => url.replace(/[?#].*/, '').slice(0, 300);

/** What a feed is stored under. Its stand-in has the same, so an export suits either host. */
export const feedKey = (url: string): string => STAND_IN.exec(url)?.[1] ?? checksumOf(url);

export const isStandIn = (url: string): boolean => STAND_IN.test(url);

export const deployedAddress = (url: string): string =>
  url.includes('?') ? `${feedName(url)}?withheld=${feedKey(url)}` : url;

/** The name of the secret that holds the whole address. */
export const addressSecret = (url: string): string => `feeds/${feedKey(url)}`;
