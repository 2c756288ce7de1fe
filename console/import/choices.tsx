import type { Problem } from '../../src/domain/errors.ts';
import type { RemedyName } from '../../src/domain/problems/remedies.ts';
import { type Options, type Upload, upload } from './upload.ts';

const ENCODINGS = {
  'windows-1252': 'Western European',
  'windows-1250': 'Central European',
  'windows-1251': 'Cyrillic',
  shift_jis: 'Japanese',
  gb18030: 'Simplified Chinese',
  big5: 'Traditional Chinese',
  'euc-kr': 'Korean',
  'utf-16le': 'UTF-16',
};

const DATE_ORDERS = { dmy: 'Day first: 31/01', mdy: 'Month first: 01/31' };

const SWITCHES: { option: 'update' | 'sync' | 'force'; label: string; remedies: RemedyName[] }[] = [
  {
    option: 'update',
    label: 'Replace the posts whose rows have changed',
    remedies: ['replace_old_form', 'accept_sent_edit', 'update'],
  },
  { option: 'sync', label: 'Match the file: also cancel the posts whose rows have gone', remedies: ['sync'] },
  { option: 'force', label: 'Accept that a post will go stale', remedies: ['force'] },
];

/** A choice appears when a problem calls for it, and stays while it is made. Most files need none. */
export function Choices({ chosen, problems }: { chosen: Upload; problems: Problem[] }) {
  const { options, sheets } = chosen;
  const { ignoreColumn: ignored = [] } = options;
  const set = (changes: Options) => upload.set({ ...chosen, options: { ...options, ...changes } });
  const calling = (...wanted: RemedyName[]) =>
    problems.filter(({ remedies = [] }) => wanted.some((name) => remedies.includes(name)));
  const columns = new Set([...ignored, ...calling('ignore_column').flatMap(({ field }) => field ?? [])]);

  const select = (
    option: 'sheet' | 'encoding' | 'dateOrder',
    label: string,
    names: Record<string, string>,
  ) => (
    <label key={option} class="field">
      {label}
      <select
        value={options[option] ?? ''}
        onChange={({ currentTarget }) => set({ [option]: currentTarget.value || undefined })}
      >
        <option value="">Choose…</option>
        {Object.entries(names).map(([value, name]) => (
          <option key={value} value={value}>
            {name}
          </option>
        ))}
      </select>
    </label>
  );
  const box = (label: string, checked: boolean, changes: Options) => (
    <label key={label} class="row">
      <input type="checkbox" checked={checked} onChange={() => set(changes)} />
      {label}
    </label>
  );

  return (
    <div class="stack tight choices">
      {sheets && select('sheet', 'Sheet', Object.fromEntries(sheets.map((name) => [name, name])))}
      {(options.encoding || calling('name_encoding').length > 0) && select('encoding', 'Encoding', ENCODINGS)}
      {(options.dateOrder || calling('give_date_order', 'change_date_order').length > 0) &&
        select('dateOrder', 'Dates are written', DATE_ORDERS)}
      {[...columns].sort().map((name) =>
        box(`Leave out the column “${name}”`, ignored.includes(name), {
          ignoreColumn: ignored.includes(name)
            ? ignored.filter((other) => other !== name)
            : [...ignored, name],
        }),
      )}
      {SWITCHES.map(
        ({ option, label, remedies }) =>
          (option in options || calling(...remedies).length > 0) &&
          box(label, options[option] ?? false, { [option]: !options[option] }),
      )}
    </div>
  );
}
