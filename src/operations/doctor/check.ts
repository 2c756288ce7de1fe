import { messageOf } from '../../domain/errors.ts';

/** One line of the doctor's report. Only `fail` makes the command fail. */
export interface Check {
  check: string;
  status: 'ok' | 'warn' | 'fail';
  message: string;
  fix: string | null;
}

export const passed = (check: string, message: string): Check => ({
  check,
  status: 'ok',
  message,
  fix: null,
});

export const warned = (check: string, message: string, fix: string): Check => ({
  check,
  status: 'warn',
  message,
  fix,
});

export const failed = (check: string, message: string, fix: string): Check => ({
  check,
  status: 'fail',
  message,
  fix,
});

/** A check that cannot be made is a failed one, and does not stop the others. */
export async function attempt(check: string, run: () => Promise<Check | Check[]>): Promise<Check[]> {
  try {
    return [await run()].flat();
  } catch (error) {
    return [
      failed(check, `It could not be checked. ${messageOf(error)}`, 'Put that right, and run this again.'),
    ];
  }
}
