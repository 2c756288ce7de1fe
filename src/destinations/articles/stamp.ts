/** The names under which sites keep the date that they show, the likeliest first. */
const DATE_FIELDS = ['date', 'pubDate', 'publishDate', 'pubDatetime', 'publishedAt'];

const TOML = /^\s*(\+\+\+|---toml)/;
const JSON_OBJECT = /^\s*(---json\s*)?\{/;
/** Any string, and the brackets that are outside strings. A name is a string with a colon and a value after it. */
const JSON_TOKEN = /("(?:[^"\\]|\\.)*")(?:(\s*:\s*)("(?:[^"\\]|\\.)*"|[\w.+-]*))?|[{}[\]]/g;

/** Where a field's value stands in the text. */
type Span = [start: number, end: number];

/**
 * Sets one field of front matter to `time`, or adds it, and leaves every other character as it is. It edits the
 * text because a parser would not give back the comments, quotes and order that it was given.
 */
export function stamped(frontMatter: string, field: string | true, time: string): string {
  const isJson = JSON_OBJECT.test(frontMatter);
  const names = field === true ? DATE_FIELDS : [field];
  const [span] = names.flatMap((name) => (isJson ? inJson : inLines)(frontMatter, name).slice(0, 1));
  if (span) {
    const [quote = isJson ? '"' : ''] = /^["']/.exec(frontMatter.slice(...span)) ?? [];
    // An empty value may have no space before it, or none between it and a comment.
    const before = frontMatter.slice(0, span[0]).replace(/:$/, isJson ? ':' : ': ');
    return before + quote + time + quote + frontMatter.slice(span[1]).replace(/^#/, ' #');
  }
  const [name] = names;
  const [lineEnd = '\n'] = /\r\n?|\n/.exec(frontMatter) ?? [];
  if (isJson) return frontMatter.replace(/\{(\s*)/, `{$1"${name}": "${time}",$1`);
  const line = `${name}${TOML.test(frontMatter) ? ' =' : ':'} ${time}${lineEnd}`;
  return frontMatter ? frontMatter.replace(/^\s*.*(\r\n?|\n)/, `$&${line}`) : `---\n${line}---\n`;
}

/** YAML or TOML. What is indented, or follows a table's heading, is another field's part. */
function inLines(frontMatter: string, name: string): Span[] {
  const isToml = TOML.test(frontMatter);
  const [top = ''] = isToml ? frontMatter.split(/^[ \t]*\[[^,\r\n]*\][ \t]*$/m) : [frontMatter];
  const key = `["']?${name}["']?[ \\t]*`;
  const start = isToml ? `[ \\t]*${key}=` : `${key}:`;
  // YAML may put the value on the next line.
  const gap = '[ \\t]*(?:\\r?\\n[ \\t]+(?=[\\d"\']))?';
  const line = new RegExp(`^(${start}${gap})(.*?)[ \\t]*(?:(?<=[ \\t])#.*)?$`, 'gim');
  return [...top.matchAll(line)].map(({ index, 1: lead = '', 2: value = '' }) => [
    index + lead.length,
    index + lead.length + value.length,
  ]);
}

function inJson(frontMatter: string, name: string): Span[] {
  const spans: Span[] = [];
  let depth = 0;
  for (const { index, 0: token, 1: key, 3: value } of frontMatter.matchAll(JSON_TOKEN)) {
    if (!key) depth += '{['.includes(token) ? 1 : -1;
    else if (depth === 1 && value && key.toLowerCase() === `"${name.toLowerCase()}"`)
      spans.push([index + token.length - value.length, index + token.length]);
  }
  return spans;
}
