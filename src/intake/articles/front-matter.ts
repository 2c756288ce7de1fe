import { parse as parseToml } from 'smol-toml';
import { parse as parseYaml } from 'yaml';
import { messageOf } from '../../domain/errors.ts';
import { endOfValue } from '../json-value.ts';

export interface FrontMatter {
  /** The start of the file, exactly. The rest is the body. */
  frontMatter: string;
  fields: Record<string, unknown>;
}

const MAX_LENGTH = 20_000;
const OPENING = /^\s*(---|\+\+\+)(yaml|toml|json)?[ \t]*(?:\r\n?|\n)/;
/** A body may begin with a brace too, in MDX or a template, but not with a quoted name and a colon. */
const JSON_OPENING = /^\s*\{\s*"[^"\n]*"\s*:/;

/** YAML or TOML between fences, or Hugo's bare JSON object. A string says why it cannot be read. */
export function splitFrontMatter(source: string): FrontMatter | string {
  try {
    if (JSON_OPENING.test(source)) return splitJson(source);
    const [opening, fence = '', language] = OPENING.exec(source) ?? [];
    if (!opening) return { frontMatter: '', fields: {} };
    const closing = new RegExp(`(?<![^\\r\\n])[${fence[0]}]{3}[ \\t]*(\\r\\n?|\\n|$)`).exec(
      source.slice(opening.length),
    );
    if (!closing || closing.index > MAX_LENGTH) return unended(`a line of ${fence}`);
    const end = opening.length + closing.index;
    // The opening fence is blanked and not cut off, so that an error gives the file's own line number.
    const text = (opening.replace(/[^\r\n]/g, '') + source.slice(opening.length, end)).replace(
      /\r\n?/g,
      '\n',
    );
    const fields: unknown =
      fence === '+++' || language === 'toml'
        ? parseToml(text)
        : (parseYaml(text, { logLevel: 'error' }) ?? {});
    if (typeof fields !== 'object' || Array.isArray(fields))
      throw new Error('it must be a list of "name: value" lines');
    // TOML has a type for dates, and the rest of intake reads them as they were written.
    return {
      frontMatter: source.slice(0, end + closing[0].length),
      fields: JSON.parse(JSON.stringify(fields)),
    };
  } catch (error) {
    return `The front matter cannot be read: ${messageOf(error).split('\n')[0]?.replace(/:$/, '')}.`;
  }
}

function splitJson(source: string): FrontMatter | string {
  const end = endOfValue(source.slice(0, MAX_LENGTH), source.indexOf('{'));
  if (!end) return unended('a closing brace');
  const [lineEnd = ''] = /^[ \t]*(?:\r\n?|\n)/.exec(source.slice(end)) ?? [];
  return { frontMatter: source.slice(0, end) + lineEnd, fields: JSON.parse(source.slice(0, end).trim()) };
}

const unended = (mark: string) => `The front matter must end, within 20 kB, with ${mark}.`;
