import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { isMap, isNode, isScalar, LineCounter, parseDocument } from 'yaml';
import { Failure } from '../domain/errors.ts';
import { describeIssue } from '../intake/fields/common.ts';
import { readText } from '../intake/text-file.ts';
import { pastingMistakes } from './pasted.ts';
import { type Settings, settingsSchema } from './schema.ts';

export const SETTINGS_FILE = 'slotline.yaml';

/** `source` is the file as plain JSON, which is the form that is deployed once its secrets are withheld. */
export function parseSettings(text: string): { settings: Settings; source: unknown } {
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, prettyErrors: false, merge: true });
  const problem = (offset: number, message: string) => ({
    code: 'bad_settings',
    file: SETTINGS_FILE,
    row: lineCounter.linePos(offset).line,
    message,
  });
  const blamePasting = () => {
    const pasted = pastingMistakes(text).map(({ offset, message }) => problem(offset, message));
    if (pasted.length > 0) throw new Failure('usage', pasted);
  };
  if (document.errors.length > 0) {
    blamePasting();
    const advice = 'Check the indentation, and quote a value that starts with @ or holds ": ".';
    throw new Failure(
      'usage',
      document.errors.slice(0, 1).map((error) => problem(error.pos[0], `${error.message}. ${advice}`)),
    );
  }

  const offsetOf = (path: PropertyKey[]): number => {
    if (path.length === 0) return 0;
    const parent = document.getIn(path.slice(0, -1), true);
    const node = isMap(parent)
      ? parent.items.find(({ key }) => isScalar(key) && String(key.value) === path.at(-1))?.key
      : document.getIn(path, true);
    return isNode(node) && node.range ? node.range[0] : offsetOf(path.slice(0, -1));
  };
  const source: unknown = document.toJS();
  const result = settingsSchema.safeParse(source);
  if (result.success) return { settings: result.data, source };
  blamePasting();
  throw new Failure(
    'usage',
    result.error.issues.map((issue) => {
      const path =
        issue.code === 'unrecognized_keys' ? [...issue.path, ...issue.keys.slice(0, 1)] : issue.path;
      return problem(offsetOf(path), describeIssue(issue));
    }),
  );
}

export const readSettings = (dir: string) =>
  parseSettings(
    readText(SETTINGS_FILE, {
      cwd: dir,
      kind: 'usage',
      ifMissing: `Run \`slotline init\` to write one in ${dir}, or name its folder with -C.`,
    }),
  );

/** For a command that can do without the file: gives why it does not load, or nothing if there is none. */
export function tryReadSettings(dir: string): Settings | Failure | undefined {
  try {
    return existsSync(join(dir, SETTINGS_FILE)) ? readSettings(dir).settings : undefined;
  } catch (error) {
    if (error instanceof Failure) return error;
    throw error;
  }
}
