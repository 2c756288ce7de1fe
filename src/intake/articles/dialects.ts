// Each site generator has ways of its own to name a file, which a Markdown parser leaves as text.

const FORMS = [
  // Markdown inside HTML, with a space in its path, or with a size: ![](a b.png =200x)
  /\]\(([^()\n]{1,300}?)(?: (?:=\w+|"[^"\n]{0,300}"))?\)/g,
  // ![[a.png|200]]
  /!\[\[([^[\]|\n]{1,300})/g,
  // style="background: url(a.png)"
  /\burl\(["']?([^"'()\n]{1,300})/g,
];

/** Hugo's, Liquid's, Nunjucks' and Tera's. One that is commented out only shows how it is written. */
const TEMPLATE_TAG = /\{(?:\{(?![<%]\/\*)|%)[^{}]*\}/g;
const ARGUMENT = /"([^"\n]*)"|'([^'\n]*)'|([^\s"'=,(){}<>]+)/g;

/** What may be the path of a file, in an article's text less its code. Only a file that is there settles it. */
export function namedInDialects(text: string): string[] {
  const inTags = [...text.matchAll(TEMPLATE_TAG)].flatMap(([tag]) => [...tag.matchAll(ARGUMENT)]);
  return [...FORMS.flatMap((form) => [...text.matchAll(form)]), ...inTags]
    .map((match) => match.slice(1).join(''))
    .filter((name) => /\.\w+$/.test(name));
}
