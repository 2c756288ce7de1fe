import { useEffect, useState } from 'preact/hooks';
import { MAX_FILE_BYTES, TOO_LARGE } from '../../src/intake/limits.ts';
import { notice } from '../data/act.ts';
import { Icon } from '../ui/icon.tsx';
import { choose } from './upload.ts';

const refuse = (message: string) =>
  notice.set({
    title: 'It was not read',
    outcome: 'failed',
    problems: [{ code: 'unreadable_file', message }],
  });

function take([file, ...others]: File[]): void {
  if (!file) return;
  notice.set(undefined);
  if (others.length > 0) refuse('Drop one file at a time.');
  else if (file.size > MAX_FILE_BYTES) refuse(TOO_LARGE);
  else choose(file).catch(() => refuse('It is a folder, or a file that the browser may not open.'));
}

/** A file may be dropped anywhere on the page, since a browser would leave the page to open one that missed. */
function useDrops(): boolean {
  const [isOver, setOver] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    const follow = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      setOver(event.type === 'dragover');
      if (event.type === 'drop') take([...event.dataTransfer.files]);
    };
    for (const type of ['dragover', 'dragleave', 'drop'] as const) addEventListener(type, follow, listening);
    return () => listening.abort();
  }, []);
  return isOver;
}

/** `name` is that of the file that is chosen already. */
export function Chooser({ name }: { name?: string }) {
  const isOver = useDrops();
  return (
    <div class={`card chooser ${name ? 'row' : 'empty'} ${isOver ? 'over' : ''}`}>
      <span class="disc info">
        <Icon name="upload" />
      </span>
      <h2>{name ?? 'Drop a file here'}</h2>
      {!name && (
        <p>
          A CSV, an Excel workbook or JSON Lines, with a post in each row. Nothing is queued until you have
          seen where each would land.
        </p>
      )}
      <label class={`button ${name ? '' : 'primary'}`}>
        {name ? 'Choose again' : 'Choose a file'}
        <input
          type="file"
          accept=".csv,.tsv,.txt,.xlsx,.xlsm,.json,.jsonl,.ndjson"
          onChange={({ currentTarget }) => {
            take([...(currentTarget.files ?? [])]);
            // Otherwise the same file, once it is mended, would be no change.
            currentTarget.value = '';
          }}
        />
      </label>
    </div>
  );
}
