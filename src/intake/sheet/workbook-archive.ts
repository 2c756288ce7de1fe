import { type UnzipFileInfo, unzipSync } from 'fflate';
import { MAX_FILE_BYTES } from '../limits.ts';
import { refusal } from '../part.ts';

const MAX_SHEETS = 100;
/** No empty part takes more than this to pack. */
const PACKED_NOTHING = 16;

const SAVE = 'Save it as .xlsx with no password, or as "CSV UTF-8".';

/** Refuses, from its list of contents alone, an archive that is no workbook or that would unpack to too much. */
export function checkArchive(bytes: Uint8Array, file: string): void {
  const parts: UnzipFileInfo[] = [];
  try {
    unzipSync(bytes, {
      filter(part) {
        parts.push(part);
        return false;
      },
    });
  } catch {
    parts.length = 0;
  }
  if (!parts.some(({ name }) => /^xl\/workbook\w*\.xml$/.test(name))) {
    const message = `It is no .xlsx workbook, or it is damaged or has a password. .xls, .xlsb, .ods and .numbers files cannot be read. ${SAVE}`;
    throw refusal('wrong_format', file, message);
  }
  // The reader stops at a part's declared size, but takes a size of 0 for none.
  const sizeOf = ({ size, originalSize }: UnzipFileInfo) =>
    originalSize || (size > PACKED_NOTHING ? Infinity : 0);
  if (parts.reduce((sum, part) => sum + sizeOf(part), 0) > MAX_FILE_BYTES) {
    throw refusal(
      'too_large',
      file,
      'The workbook unpacks to over 100 MB. Split it, or save its sheet as "CSV UTF-8".',
    );
  }
  if (parts.filter(({ name }) => /^xl\/worksheets\/[^/]+\.xml$/.test(name)).length > MAX_SHEETS) {
    throw refusal(
      'too_large',
      file,
      `The workbook has over ${MAX_SHEETS} sheets. Copy those that are meant into another.`,
    );
  }
}
