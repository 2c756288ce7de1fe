/**
 * Pieces, lookup keys and sibling hints are stored, so raise this whenever an item would get other ones. The keeper
 * then derives them again from the items, and until it has, the gates do so as they read.
 */
export const TRAITS_VERSION = 6;
