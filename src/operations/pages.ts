import * as z from 'zod';

// HTTP and MCP page any answer that has a `paged` list. An operation that can read just the page takes these itself.

export const pageShape = {
  limit: z.int().min(1).optional().describe('The most to list.'),
  offset: z.int().min(0).default(0).describe('How many to pass over: the "nextOffset" of the last page.'),
};

export const pagedShape = { total: z.number(), nextOffset: z.number().nullable() };
