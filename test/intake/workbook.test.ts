import { randomBytes } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { strToU8, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { rowsOfFile } from '../../src/intake/file-rows.ts';
import { stockFiles } from '../../src/intake/stock-files.ts';
import { openWorld } from '../support/world.ts';

// Workbooks are spelled out here as Excel stores them, so that the library is not checked against itself.

const MAIN = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"';
const OFFICE = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
const relations = (list) =>
  `<Relationships>${list.map(([type, target], n) => `<Relationship Id="r${n}" Type="${OFFICE}/${type}" Target="${target}"/>`).join('')}</Relationships>`;

/** Excel's own number formats. */
const FORMATS = { plain: 0, date: 14, clock: 20, dateAndClock: 22, percent: 9 };
const number = (value, format) => ({ xml: `s="${Object.keys(FORMATS).indexOf(format)}"><v>${value}</v>` });
const formula = (text, value?, type = 'str') => ({
  xml: value === undefined ? `><f>${text}</f>` : `t="${type}"><f>${text}</f><v>${value}</v>`,
});

function workbook(sheets, { from1904 = false, more = {} } = {}) {
  const parts = {
    '[Content_Types].xml': '<Types/>',
    '_rels/.rels': relations([['officeDocument', 'xl/workbook.xml']]),
    'xl/workbook.xml': `<workbook ${MAIN} xmlns:r="${OFFICE}"><workbookPr date1904="${Number(from1904)}"/><sheets>${sheets.map(({ name = 'Posts', state = 'visible' }, n) => `<sheet name="${name}" sheetId="${n + 1}" state="${state}" r:id="r${n}"/>`).join('')}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': relations([
      ...sheets.map((_, n) => ['worksheet', `worksheets/s${n}.xml`]),
      ['styles', 'styles.xml'],
    ]),
    'xl/styles.xml': `<styleSheet ${MAIN}><cellXfs>${Object.values(FORMATS)
      .map((id) => `<xf numFmtId="${id}"/>`)
      .join('')}</cellXfs></styleSheet>`,
  };
  for (const [n, { rows, links = {}, fragment, merged }] of sheets.entries()) {
    const cellsOf = (cells, row) =>
      cells.map(
        (cell, column) =>
          `<c r="${'ABCDEF'[column]}${row}" ${cell.xml ?? `t="inlineStr"><is><t>${cell}</t></is>`}</c>`,
      );
    const data = rows.map(
      (cells, index) => `<row r="${index + 1}">${cellsOf(cells, index + 1).join('')}</row>`,
    );
    const anchors = Object.keys(links).map(
      (ref, id) => `<hyperlink ref="${ref}" r:id="r${id}" ${fragment ? `location="${fragment}"` : ''}/>`,
    );
    parts[`xl/worksheets/s${n}.xml`] =
      `<worksheet ${MAIN} xmlns:r="${OFFICE}"><sheetData>${data.join('')}</sheetData><mergeCells>${merged ? `<mergeCell ref="${merged}"/>` : ''}</mergeCells><hyperlinks>${anchors.join('')}</hyperlinks></worksheet>`;
    parts[`xl/worksheets/_rels/s${n}.xml.rels`] = relations(
      Object.values(links).map((url) => ['hyperlink', url]),
    );
  }
  return zipSync({
    ...Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)])),
    ...more,
  });
}

const read = (bytes, options = {}, file = 'plan.xlsx') => rowsOfFile(file, bytes, options);
const dataOf = async (...args) => (await read(...args)).rows.map(({ data }) => data);
const saying = (words, row?) => ({ message: expect.stringContaining(words), ...(row && { row }) });

test.each([
  [1900, 46392],
  [1904, 44930],
])('dates and times are read as they are shown, in the %i system', async (system, day) => {
  const rows = [
    ['January'],
    ['Text', 'Date', 'Time', 'plannedFor'],
    ['A', number(day, 'date'), number(0.3958333, 'clock')],
    ['B', number(day + 0.99999999, 'dateAndClock')],
    [number(0.5, 'percent'), '', '', number(day, 'date')],
  ];
  expect((await read(workbook([{ rows }], { from1904: system === 1904 }))).rows).toMatchObject([
    { row: 3, data: { text: 'A', at: '2027-01-05 09:30:00' } },
    { row: 4, data: { text: 'B', at: '2027-01-06 00:00:00' } },
    { row: 5, data: { text: '50%', plannedFor: '2027-01-05' } },
  ]);
});

test('a formula gives its value, and one that has none is refused where it matters', async () => {
  const rows = [
    ['Text', 'Draft', 'Length'],
    [formula('UPPER(C9)', 'HELLO'), formula('1=2', 0, 'b'), formula('1/0', '#DIV/0!', 'e')],
    [formula('Gone!A1', '#REF!', 'e')],
    [formula('UPPER(C9)')],
    ['', formula('1=2', 0, 'b'), formula('LEN(A5)', 0, 'n')],
  ];
  expect(await read(workbook([{ rows }]))).toMatchObject({
    rows: [{ data: { text: 'HELLO' } }],
    problems: [saying('"Text" is #REF!', 3), saying('a formula with no value', 4)],
  });
});

test("a hyperlink's address is kept, unless the cell shows one", async () => {
  const rows = [
    ['Text', 'Link'],
    ['A', 'the article'],
    ['Read on'],
    ['C', 'https://a.test/new'],
    ['D', formula('HYPERLINK("https://a.test/d","here")', 'here')],
  ];
  const links = { B2: 'https://a.test/a', A3: 'https://a.test/b', B4: 'https://a.test/old' };
  expect((await dataOf(workbook([{ rows, links }]))).map(({ text }) => text)).toEqual([
    'A https://a.test/a',
    'Read on https://a.test/b',
    'C https://a.test/new',
    'D https://a.test/d',
  ]);
});

test('a hyperlink whose address cannot be read is not lost in silence', async () => {
  const sheet = { rows: [['Text'], ['Read on']], links: { A2: 'https://a.test/a' }, fragment: 'top' };
  expect((await read(workbook([sheet]))).problems).toMatchObject([
    saying('Write its address in the cell', 2),
  ]);
});

test('a cell that is merged down several rows holds for each', async () => {
  const rows = [['Text', 'Status'], ['A', 'draft'], ['B'], ['C']];
  expect(await dataOf(workbook([{ rows, merged: 'B2:B3' }]))).toEqual([{ text: 'C' }]);
});

test('the one sheet of posts is found, and of several none is guessed at', async () => {
  const sheet = (name, state?) => ({ name, state, rows: [['Text'], [name]] });
  const notes = { name: 'Notes', rows: [['Ask Ann']] };
  expect(await read(workbook([notes, sheet('Old', 'hidden'), sheet('May')]))).toMatchObject({
    rows: [{ data: { text: 'May' } }],
    warnings: [saying('left out: "Notes"')],
  });

  const several = workbook([sheet('May'), sheet('Ideas'), sheet('June')]);
  await expect(read(several)).rejects.toThrow(
    '"May", "Ideas", "June". Name each that is meant with --sheet.',
  );
  await expect(read(several, { sheets: ['July'] })).rejects.toThrow('no sheet "July"');
  expect(await dataOf(several, { sheets: ['may', 'June'] })).toEqual([{ text: 'May' }, { text: 'June' }]);
});

test('to sync one sheet cancels what has left it, and nothing of another', async () => {
  const world = await openWorld('sqlite');
  async function sync(sheet, texts) {
    const bytes = workbook([{ name: sheet, rows: ['Text', ...texts].map((text) => [text]) }]);
    writeFileSync(join(world.dir, 'plan.xlsx'), bytes);
    const { rows } = await read(bytes, { sheets: [sheet] });
    await world.importFiles({
      rows,
      stock: stockFiles(['plan.xlsx'], rows, world.dir, world.dir),
      sync: true,
    });
  }
  await sync('May', ['The ferry runs all night']);
  await sync('June', ['Bring a torch', 'Doors open at nine']);
  await sync('June', ['Bring a torch']);

  const queued = (await world.queue()).items.filter(({ state }) => state === 'queued');
  expect(queued.map(({ text }) => text)).toEqual(['The ferry runs all night', 'Bring a torch']);
});

test("a workbook is known by its bytes, and may be in Hootsuite's form", async () => {
  const rows = [[number(46392.375, 'dateAndClock'), 'Hello', 'https://a.test']];
  expect(await dataOf(workbook([{ rows }]), {}, 'standard input')).toEqual([
    { at: '2027-01-05 09:00:00', text: 'Hello https://a.test' },
  ]);
});

test.each([
  ['plan.xls', Buffer.from('d0cf11e0a1b11ae1', 'hex')],
  ['plan.ods', zipSync({ 'content.xml': strToU8('<a/>') })],
  ['plan.numbers', zipSync({ 'Index/Document.iwa': new Uint8Array(1) })],
  ['cut-short.xlsx', workbook([{ rows: [['Text'], ['A']] }]).subarray(0, 500)],
])('%s is refused, with what to do', async (file, bytes) => {
  await expect(read(bytes, {}, file)).rejects.toThrow('Save it as .xlsx');
});

test.each([
  [150_000_000, 'unpacks to over 100 MB'],
  [0, 'unpacks to over 100 MB'],
  [1000, 'cannot be read'],
])('a sheet of 200 kB that declares %i bytes is not unpacked', async (declared, words) => {
  const name = 'xl/worksheets/s0.xml';
  const bytes = Buffer.from(workbook([{ rows: [] }], { more: { [name]: randomBytes(200_000) } }));
  // In the list of contents, a part's size comes 22 bytes before its name.
  bytes.writeUInt32LE(declared, bytes.lastIndexOf(name) - 22);
  await expect(read(bytes)).rejects.toThrow(words);
});
