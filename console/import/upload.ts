import { useEffect, useState } from 'preact/hooks';
import { type Input, type Result, write } from '../data/api.ts';
import { cell } from '../data/cell.ts';
import { asApiError } from '../data/http.ts';
import type { Query } from '../data/query.ts';

export type Uploaded = Result<'upload'>;
export type Options = Omit<Input<'upload'>, 'bytes' | 'name' | 'channel' | 'dryRun' | 'partial'>;

export interface Upload {
  name: string;
  bytes: Blob;
  options: Options;
  /** The sheets to choose among, once the server has named them. */
  sheets?: string[];
  /** What became of it, once it has been accepted. */
  result?: Uploaded;
}

/** It outlasts a visit to another page, such as to a post that a row repeats. */
export const upload = cell<Upload | undefined>(undefined);

/** The bytes are copied, so that what is accepted is what was checked, even if the file is saved again. */
export async function choose(file: File): Promise<void> {
  upload.set({ name: file.name, bytes: new Blob([await file.arrayBuffer()]), options: {} });
}

export const inputOf = ({ name, bytes, options }: Upload, channel: string): Input<'upload'> => ({
  ...options,
  name,
  bytes,
  channel,
});

/** A dry run, made again when an option changes. It fetches the rows' sources, so it is not kept fresh by the clock. */
export function useCheck(chosen: Upload, channel: string): Query<Uploaded> & { isPending: boolean } {
  const { options } = chosen;
  const [answer, setAnswer] = useState<Query<Uploaded> & { options?: Options }>({});
  useEffect(() => {
    let wanted = true;
    void write('upload', { ...inputOf(chosen, channel), dryRun: true, partial: !options.sync }).then(
      (data) => wanted && setAnswer({ options, data }),
      (cause: unknown) => {
        if (!wanted) return;
        const error = asApiError(cause);
        if (error.details.sheets) upload.set({ ...chosen, sheets: error.details.sheets });
        setAnswer({ options, error });
      },
    );
    return () => {
      wanted = false;
    };
  }, [options]);
  return { ...answer, isPending: answer.options !== options };
}
