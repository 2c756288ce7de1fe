import { cell } from './cell.ts';

/** Longer than the gap in a double tap, and shorter than it takes to read what has come in its place. */
const SETTLES_IN = 700;

/** How many changes are under way or only just drawn. While any is, no press may start another. */
export const unsettled = cell(0);

/** A change moves rows and swaps buttons, so the second of two taps would land on what its user never saw. */
export async function settling<T>(change?: Promise<T>): Promise<T | undefined> {
  unsettled.set(unsettled.get() + 1);
  try {
    return await change;
  } finally {
    setTimeout(() => unsettled.set(unsettled.get() - 1), SETTLES_IN);
  }
}
