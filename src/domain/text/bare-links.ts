import { findLinks } from './links.ts';

const NAME = '(?:[a-z0-9-]{1,63}\\.){1,8}';
/** With neither `www.` nor a path, a name with a capital is a brand's. */
const ANY_CASE = '(?:[A-Za-z0-9-]{1,63}\\.){1,8}';
/** File names such as `Node.js/Deno` and `main.rs` look like hosts, so few endings count without a `www.` or a path. */
const BARE_LINK = new RegExp(
  String.raw`(?<![\w@#./:-])(?:(?:[wW]ww|WWW)\.${ANY_CASE}[A-Za-z]{2,24}|${ANY_CASE}(?:com|org|net)(?=/\w)|${NAME}(?:com|org|net|edu|gov|co\.[a-z]{2})|` +
    String.raw`${NAME}(?:app|dev|blog|info|shop|social|xyz|(?!js|ts|py|md|rs|sh|rb|cs|go)[a-z]{2})(?=/\w))(?![\w@-]|\.\w)(?:/[\w/%~-]*)?`,
  'g',
);

/** What a reader would take for an address, though it has no scheme and so is no link. */
export function findBareLinks(text: string): string[] {
  const links = findLinks(text);
  return [...text.matchAll(BARE_LINK)].flatMap(({ index, 0: address }) =>
    // To name the site that the post links to is no mistake.
    links.some(({ start, end, url }) => (index >= start && index < end) || url.includes(address))
      ? []
      : address,
  );
}
