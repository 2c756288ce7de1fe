import type { Column } from './columns.ts';
import { byBars, listed, unguarded } from './values.ts';

const VIDEO_FILE = /\.(mp4|m4v|mov)([?#].*)?$/i;

const placed = (where: string) => ({ [/^https?:/i.test(where) ? 'url' : 'path']: where });

/**
 * The images and the videos of one line. A column of descriptions belongs to the column of images that has its
 * number, or else its place. Other tools put a video in their column of media, where its name tells it apart.
 */
export function mediaOf(cells: string[], columns: Map<string, Column[]>) {
  const numberOf = ({ key }: Column, place: number) => Number(/\d+/.exec(key)?.[0] ?? place + 1);
  const cellOf = (column?: Column) => unguarded(column && cells[column.index]);
  const entriesOf = (role: string) =>
    (columns.get(role) ?? []).flatMap((column, place) => {
      if (!cells[column.index]) return [];
      const alts = columns.get('alt')?.find((alt, at) => numberOf(alt, at) === numberOf(column, place));
      const described = byBars(cellOf(alts));
      return listed(cellOf(column)).map((where, index) => ({ where, alt: described[index] ?? '' }));
    });
  const media = entriesOf('images');
  const isVideo = ({ where }: { where: string }) => VIDEO_FILE.test(where);
  return {
    images: media.filter((entry) => !isVideo(entry)).map(({ where, alt }) => ({ ...placed(where), alt })),
    videos: [...entriesOf('video'), ...media.filter(isVideo)].map(({ where, alt }) => ({
      ...placed(where),
      alt: cellOf(columns.get('videoAlt')?.[0]) || alt,
      captions: (columns.get('captions') ?? []).flatMap((column) => listed(cellOf(column))).map(placed),
    })),
  };
}
