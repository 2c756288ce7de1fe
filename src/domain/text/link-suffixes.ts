// Many languages attach an ending to a link as they would to a word. These find where the address itself stops.

const OTHER_SCRIPT = String.raw`[^\P{L}\p{Script=Latin}]`;

/**
 * What follows a top-level domain: letters of another script (`example.com에서`), a compound's other half
 * (`example.com-Seite`), or an ending after a colon (`example.com:ssa`). With a domain after it, it is part of a name.
 */
const AFTER_DOMAIN = new RegExp(
  String.raw`(?<=\.[a-z]{2,24}|localhost|[.:]\d{1,5})(?<!\.xn)(?:${OTHER_SCRIPT}|-(?!.*\.\p{L})|:(?=\p{L}+$))(?!.*(?:\.[a-z]|@))`,
  'iu',
);

const PARTICLES =
  '에서|에게|에|으로|로|을|를|이에요|예요|입니다|이다|이랑|이나|이|가|은|는|의|와|과|도|만|나|랑|까지|부터|처럼|보다|라고|라는|요';

/** A path may be in any script (`/wiki/JR東日本`, `/LG전자`), so only what can be nothing but an ending is one. */
const AFTER_PATH = [
  new RegExp(`(?<=[\\w/])(?:${PARTICLES}){1,3}$`, 'u'),
  new RegExp(String.raw`(?<=\.(?:html?|php|aspx?|pdf))${OTHER_SCRIPT}`, 'u'),
];

const AFTER_APOSTROPHE = /['’]\p{Ll}{1,12}$/u;
/** An encyclopedia's titles (`Xi'an`), a name's possessive (`McDonald's`) and `don't` keep their apostrophes. */
const OWN_APOSTROPHE = /^.{0,100}wiki.*'\p{L}{1,12}$|\p{Lu}\p{Ll}{1,40}'s$|n't$/u;

/** A link's host, less what is attached to it. `isLast` says that no path follows. */
export function withoutHostSuffix(host: string, isLast: boolean): string {
  const suffix = AFTER_DOMAIN.exec(host);
  return suffix && (isLast || !/[:-]/.test(suffix[0])) ? host.slice(0, suffix.index) : host;
}

export function withoutPathSuffix(url: string): string {
  const patterns = OWN_APOSTROPHE.test(url) ? AFTER_PATH : [...AFTER_PATH, AFTER_APOSTROPHE];
  return patterns.reduce((rest, pattern) => rest.slice(0, pattern.exec(rest)?.index), url);
}
