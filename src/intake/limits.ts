export const MAX_ROWS = 100_000;
export const MAX_FILE_BYTES = 100_000_000;

export const TOO_MANY_ROWS = {
  code: 'too_many_rows',
  message: 'There are over 100,000 rows. Import them in parts.',
};
export const TOO_LARGE = 'The file is over 100 MB. Split it into smaller ones.';
