import { MINUTE } from '../../../src/domain/time.ts';
import { type Shape, type Stock, stocked } from './stocks.ts';

const LARGE = { queued: 10_000, published: 5000, evergreen: 500, recurring: 20, crossPosted: 1000 };
const SMALL = { queued: 100, published: 100 };

const SHAPES = {
  small: SMALL,
  open: LARGE,
  labelled: { ...LARGE, timedBy: 'plannedFor' },
  pinned: { ...LARGE, timedBy: 'at' },
  'dense history': { queued: 1000, published: 5000, publishedEvery: 30 * MINUTE },
  'series of ten': { queued: 1000, published: 0, seriesOf: 10 },
  '50 channels': { ...SMALL, channels: 50 },
} satisfies Record<string, Shape>;

type Name = keyof typeof SHAPES;

export const LARGE_STOCKS = ['open', 'labelled', 'pinned'] as const;

const made = new Map<Name, Promise<Stock>>();

/** Each is imported once, however many benchmarks use it. */
export function stockNamed(name: Name): Promise<Stock> {
  const stock = made.get(name) ?? stocked(SHAPES[name]);
  made.set(name, stock);
  return stock;
}

/** They are all in before any is given, so that no import runs beside a measurement. */
export const stocksNamed = (names: readonly Name[]) =>
  Promise.all(names.map(async (name) => ({ name, stock: await stockNamed(name) })));
