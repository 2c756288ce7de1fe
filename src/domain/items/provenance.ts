/** Checksums of a row as it was written, which depend on neither its channel's name nor its time zone. */
export interface Written {
  content: string;
  /** Its lane and its times. */
  placement: string;
}

/** What an item remembers of the row that it came from. One that format 1 stored has none until it is next imported. */
export interface Provenance {
  /** The files that hold the row, as paths from the settings' folder. Standard input is none, and `add` has no list. */
  files?: string[];
  /** Set if the row names its channel, and so belongs to its file whichever channel an import is for. */
  namesChannel?: true;
  last: Written;
  /** The row as it was first imported, if it has changed since. */
  first?: Written;
  /** The row's own text, if the item has been edited since. */
  text?: string;
}

export const keyOfWritten = ({ content, placement }: Written): string => content + placement;

/** Whether an id was derived from a row, and not given in it. */
export const isDerivedId = (id: string): boolean => /^[0-9a-f]{12}$/.test(id);
