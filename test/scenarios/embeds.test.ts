import { randomBytes } from 'node:crypto';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { sha256 } from '../../src/domain/checksum.ts';
import { readCard } from '../../src/media/card.ts';
import { storeImage } from '../../src/operations/items/images.ts';
import { ALWAYS, monday, openPosting, picture, UNAVAILABLE } from '../support/posting.ts';
import { STORES } from '../support/stores.ts';
import { openSite } from '../support/web.ts';
import { post, problemsOf } from '../support/world.ts';

const NINE = monday('09:00');
const allowHosts = ['127.0.0.1'];

const noise = (width, height, channels = 3) =>
  sharp(randomBytes(width * height * channels), { raw: { width, height, channels } });
const serving = (type, body) => (_, response) => response.writeHead(200, { 'content-type': type }).end(body);

async function open(store = 'sqlite') {
  const scene = await openPosting(store, [], { settings: { network: { allowHosts } } });
  const { world, account } = scene;
  return {
    ...scene,
    site: await openSite(),
    file(name, bytes) {
      writeFileSync(join(world.dir, name), bytes);
      return name;
    },
    /** Queues a row, lets the first slot pass, and gives the account's posts. */
    async send(fields) {
      if (fields) await world.import([post('a', fields)]);
      await world.runUntil(monday('09:01'));
      return account.posts();
    },
    trail: async () => (await world.events(NINE)).map(({ reason }) => reason).join('\n'),
  };
}

describe('images', () => {
  test('a sideways photo goes upright and without its position, though its file has moved', async () => {
    const { world, account, file, send } = await open();
    const top = { input: await picture(20, 20, 'red').png().toBuffer(), left: 0, top: 0 };
    const photo = await picture(40, 20, 'blue')
      .composite([top])
      .withExif({ IFD3: { GPSLatitudeRef: 'N', GPSLatitude: '51/1 30/1 0/1' } })
      .withMetadata({ orientation: 6 })
      .jpeg()
      .toBuffer();
    expect(await sharp(photo).metadata()).toMatchObject({ orientation: 6, exif: expect.anything() });
    await world.import([post('a', { images: [{ path: file('photo.jpg', photo), alt: 'A flag' }] })]);
    rmSync(join(world.dir, 'photo.jpg'));

    const [{ value }] = await send();
    expect(value.embed.images).toMatchObject([{ alt: 'A flag', aspectRatio: { width: 20, height: 40 } }]);
    const sent = sharp(await account.blob(value.embed.images[0].image));
    const { width, height, exif, xmp, orientation } = await sent.metadata();
    expect([width, height, exif, xmp, orientation]).toEqual([20, 40, undefined, undefined, undefined]);
    const pixels = await sent.raw().toBuffer();
    expect([pixels[19 * 3] > 200, pixels[39 * 20 * 3 + 2] > 200]).toEqual([true, true]);
  });

  test('a noisy 9 MB photo is shrunk to fit', async () => {
    const { account, file, send } = await open();
    const photo = await noise(2600, 1950)
      .jpeg({ quality: 98, chromaSubsampling: '4:4:4', optimiseCoding: false })
      .toBuffer();
    expect(photo.length).toBeGreaterThan(9_000_000);
    const [{ value }] = await send({ images: [file('noise.jpg', photo)] });
    const [{ image, aspectRatio }] = value.embed.images;
    expect((await account.blob(image)).length).toBeLessThan(2_000_000);
    expect(aspectRatio.width / aspectRatio.height).toBeCloseTo(4 / 3);
  });

  test('come from a path, an address or a hash, keep their transparency, and take the place of a card', async () => {
    const { world, account, site, file, send } = await open();
    const { hash } = await storeImage(world.runtime, await picture(3, 1).gif().toBuffer());
    const images = [
      file('logo.png', await picture(1, 1, '#ff000080').png().toBuffer()),
      site.page('/a.webp', serving('image/webp', await picture(2, 1).webp().toBuffer())),
      { hash },
      file('cutout.png', await noise(800, 800, 4).png({ compressionLevel: 0 }).toBuffer()),
    ];
    const [root, reply] = await send({
      text: site.page('/', '<title>Page</title>'),
      images,
      thread: ['More'],
    });

    const sent = root.value.embed.images.map(async ({ image }) =>
      sharp(await account.blob(image)).metadata(),
    );
    expect(await Promise.all(sent)).toMatchObject([
      { width: 1, format: 'png', hasAlpha: true },
      { width: 2, format: 'jpeg' },
      { width: 3, format: 'png' },
      { width: 800, format: 'webp', hasAlpha: true },
    ]);
    expect(sha256(await account.blob(root.value.embed.images[2].image))).toBe(hash);
    expect(reply.value.reply.parent.cid).toBe(root.cid);
    expect(site.requests.map(({ url }) => url.pathname)).toEqual(['/a.webp']);
  });

  test('that cannot be used are refused at intake, each with its cause', async () => {
    const { world, site, file } = await open();
    const bomb = await picture(1, 1).png().toBuffer();
    bomb.writeUInt32BE(20_000, 16);
    bomb.writeUInt32BE(20_000, 20);
    bomb.writeUInt32BE(crc32(bomb.subarray(12, 29)), 29);
    const huge = (_, response) => response.writeHead(200, { 'content-length': 50_000_001 }).flushHeaders();
    const cases = [
      ['nowhere.png', /there is no file at/],
      [file('empty.png', ''), /it is empty/],
      [file('notes.png', 'Some notes'), /not a JPEG, PNG/],
      [file('a.svg', '<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1"/>'), /SVG/],
      [file('cut.jpg', (await noise(99, 99).jpeg().toBuffer()).subarray(0, 2000)), /cut short/],
      [file('bomb.png', bomb), /20000 by 20000 pixels/],
      [site.page('/gallery', '<!doctype html>'), /a web page/],
      [site.page('/huge.png', huge), /larger than 50,000,000 bytes/],
      [`${site.origin}/gone.png`, /404/],
      [{ hash: '0'.repeat(64) }, /no stored image/],
    ];
    const rows = cases.map(([image], index) => post(`p${index}`, { images: [image] }));
    expect(await problemsOf(world.import(rows))).toMatchObject(
      cases.map(([, cause]) => ({ check: 'image', message: expect.stringMatching(cause) })),
    );
  });

  async function withImage(store?) {
    const scene = await open(store);
    const images = [scene.file('a.png', await picture(2, 2).png().toBuffer())];
    await scene.world.import([post('a', { images }), 'b']);
    return scene;
  }

  test.each(STORES)('are uploaded again if the PDS has dropped them, on %s', async (store) => {
    const { world, proxy, account, send, trail } = await withImage(store);
    proxy.before('putRecord', account.dropUploads);
    const [{ value }] = await send();

    expect(await trail()).toContain('BlobNotFound');
    expect(proxy.count('uploadBlob')).toBe(2);
    expect((await account.blob(value.embed.images[0].image)).length).toBeGreaterThan(0);
    expect(await world.outcomes()).toEqual([['published', 'a']]);
  });

  test('are uploaded again if the PDS has swept only their files, and says no more than 500', async () => {
    const { world, proxy, account, send } = await withImage();
    proxy.before('putRecord', account.sweepUploads);
    const [{ value }] = await send();

    expect((await account.blob(value.embed.images[0].image)).length).toBeGreaterThan(0);
    expect([await world.outcomes(), proxy.count('uploadBlob')]).toEqual([[['published', 'a']], 2]);
  });

  test('are not uploaded again for a 500 after which the post is there, nor for every 500', async () => {
    const landed = await withImage();
    landed.proxy.forwardThenAnswer('putRecord', { status: 500 });
    expect([(await landed.send()).length, landed.proxy.count('uploadBlob')]).toEqual([1, 1]);

    const failing = await withImage();
    failing.proxy.answer('putRecord', { status: 500 }, { times: 3 });
    expect([(await failing.send()).length, failing.proxy.count('uploadBlob')]).toEqual([1, 2]);
  });

  test('are uploaded again only once an attempt in doubt has been settled', async () => {
    const { proxy, account, send, trail } = await withImage();
    const straggler = proxy.stall('putRecord');
    proxy.before('putRecord', account.dropUploads);
    proxy.answer('applyWrites', UNAVAILABLE);
    expect(await send()).toHaveLength(1);

    const writes = proxy.requests
      .map(({ method }) => method)
      .filter((name) => /^(put|apply|upload)/.test(name));
    expect(writes.join(' ')).toBe(
      'uploadBlob putRecord putRecord applyWrites putRecord applyWrites uploadBlob putRecord',
    );
    expect(await trail()).toMatch(/Settled: no attempt landed.*\n.*BlobNotFound/);
    expect(await straggler.release()).toMatchObject({ status: 400 });
  });

  test('whose copy is gone hold their item, and a substitute goes', async () => {
    const { world, send } = await withImage();
    rmSync(join(world.dir, 'images'), { recursive: true });
    await send();
    expect(await world.outcomes()).toEqual([['substituted', 'b']]);
    expect(await world.item('a')).toMatchObject({ state: 'held', reason: expect.stringContaining('a.png') });
  });
});

describe('link cards', () => {
  const cardsOf = (posts) => posts.map(({ value }) => value.embed?.external);

  test('the post goes whatever its page is like, and a card is right', async () => {
    const { account, site, send, trail } = await open();
    const large = await noise(900, 667).png({ compressionLevel: 0 }).toBuffer();
    expect(large.length).toBeGreaterThan(1_800_000);
    site.page('/large.png', serving('image/png', large));
    const japanese = Buffer.from('<meta charset="EUC-JP"><title>\xc6\xfc\xcb\xdc\xb8\xec</title>', 'latin1');
    const links = [
      site.page(
        '/plain',
        '<svg><title>Icon</title></svg><title> No\nimage </title><meta name="description" content="Words">',
      ),
      site.page(
        '/large',
        '<title>Site</title><meta property="og:title" content="Large"><meta property="og:image" content="large.png">',
      ),
      site.page('/down', (_, response) => response.writeHead(503).end()),
      site.page('/ja', japanese),
      site.page(
        '/quoted',
        '<meta property="og:title" content="&quot;Q&quot; &amp; A"><meta property="og:image" content="/plain">',
      ),
    ];
    const cards = cardsOf(await send({ text: links[0], thread: links.slice(1) }));

    expect(cards).toEqual([
      { uri: links[0], title: 'No image', description: 'Words' },
      { uri: links[1], title: 'Large', description: '', thumb: expect.anything() },
      undefined,
      { uri: links[3], title: '日本語', description: '' },
      { uri: links[4], title: '"Q" & A', description: '' },
    ]);
    expect((await account.blob(cards[1].thumb)).length).toBeLessThan(1_000_000);
    expect(await trail()).toContain(`No card for ${links[2]}: the server answered 503.`);
  });

  test('a page that only redirects gives the card of its target, in whole graphemes and with no entity', async () => {
    const site = await openSite();
    const signpost = (path, content, more = '') =>
      site.page(path, `<title>Redirecting…</title><meta http-equiv="Refresh" content="${content}">${more}`);
    const titleOf = async (url) => {
      const card = await readCard(url, { allowHosts, timeout: 5000 });
      return card.title ?? card.cause;
    };
    site.page('/new', '<title>It&amp;#039;s Q&amp;amp;A &lt;b&gt;</title>');
    signpost('/pong', '0;url=/ping');

    expect(await titleOf(signpost('/old', "0; URL='new'"))).toBe("It's Q&A <b>");
    expect(await titleOf(signpost('/ping', '1;url=/pong'))).toBe('it redirects more than 3 times');
    expect(await titleOf(signpost('/own', '0;url=/new', '<meta property="og:title" content="Own">'))).toBe(
      'Own',
    );
    expect(await titleOf(signpost('/live', '300;url=/new'))).toBe('Redirecting…');
    expect(await titleOf(site.page('/flags', `<title>${'🇫🇷'.repeat(200)}</title>`))).toBe(
      `${'🇫🇷'.repeat(149)}…`,
    );
  });

  test("shows the source's link, else the first, unless the post says otherwise", async () => {
    const { site, send } = await open();
    const [one, two] = ['one', 'two'].map((name) => site.page(`/${name}`, `<title>${name}</title>`));
    const source = {
      url: `${two}?utm_source=feed`,
      publishedAt: '2027-01-04',
      evidence: 'manual',
      evidenceNote: 'byline',
    };
    const thread = [
      `${one} ${one}/more`,
      { text: one, card: false },
      { text: one, card: two },
      { text: 'No link here', card: `${site.origin}/gone` },
    ];
    const cards = cardsOf(await send({ text: `${one} ${two}`, source, thread }));
    expect(cards.map((card) => card?.title)).toEqual(['two', 'one', undefined, 'two', new URL(one).host]);
  });

  test('are off where the channel says so, unless a post asks', async () => {
    const { world, site, send } = await open();
    world.changeSettings({ cards: false });
    const text = site.page('/', '<title>Page</title>');
    const cards = cardsOf(await send({ text, thread: [{ text, card: true }] }));
    expect(cards.map((card) => card?.title)).toEqual([undefined, 'Page']);
  });

  test('go without a thumbnail that cannot be uploaded', async () => {
    const { proxy, site, send } = await open();
    site.page('/a.png', serving('image/png', await picture(2, 2).png().toBuffer()));
    const uri = site.page('/', '<title>Page</title><meta name="twitter:image" content="a.png">');
    proxy.answer('uploadBlob', UNAVAILABLE, ALWAYS);
    expect(cardsOf(await send({ text: uri }))).toEqual([{ uri, title: 'Page', description: '' }]);
    expect(proxy.count('uploadBlob')).toBe(1);
  });

  test('give up on a page that hangs, and never read a host that is not allowed', async () => {
    const site = await openSite();
    const url = site.page('/', () => {});
    expect(await readCard(url, { allowHosts: [], timeout: 20 })).toEqual({
      cause: expect.stringContaining('allowHosts'),
    });
    expect(site.requests).toEqual([]);
    expect(await readCard(url, { allowHosts, timeout: 20 })).toEqual({
      cause: expect.stringContaining('took more than'),
    });
  });
});

describe('quotes', () => {
  test('go alone, with images or with a card', async () => {
    const { pds, site, file, send } = await open();
    const friend = await pds.createAccount();
    const { uri, cid, rkey } = await friend.post({ text: 'Quote me' });
    const thread = [
      { text: '', quote: uri, images: [file('a.png', await picture(2, 2).png().toBuffer())] },
      { text: site.page('/', '<title>Page</title>'), quote: uri },
    ];
    const posts = await send({
      quote: `https://bsky.app/profile/${friend.handle}/post/${rkey}?ref=x`,
      thread,
    });

    const record = { $type: 'app.bsky.embed.record', record: { uri, cid } };
    const $type = 'app.bsky.embed.recordWithMedia';
    expect(posts.map(({ value }) => value.embed)).toMatchObject([
      record,
      { $type, record, media: { images: [{ alt: '' }] } },
      { $type, record, media: { external: { title: 'Page' } } },
    ]);
  });

  test('keep their author from intake on, whatever becomes of the handle', async () => {
    const { world, pds, send } = await open();
    const friend = await pds.createAccount();
    const { uri, rkey } = await friend.post({ text: 'Quote me' });
    await world.import([post('a', { quote: `https://bsky.app/profile/${friend.handle}/post/${rkey}` })]);
    await friend.rename(`new-${friend.did.slice(-8)}`);
    await world.edit({ id: 'a', fields: { text: 'Reworded' } });

    expect(await send()).toMatchObject([{ value: { text: 'Reworded', embed: { record: { uri } } } }]);
  });

  test('by handle wait out an outage of the AppView, in which no handle resolves', async () => {
    const { world, pds, proxy, send } = await open();
    const friend = await pds.createAccount();
    const { uri, rkey } = await friend.post({ text: 'Quote me' });
    proxy.answer('resolveHandle', { status: 400, body: { error: 'InvalidRequest' } }, ALWAYS);
    proxy.answer('getRecord', UNAVAILABLE, { times: 2 });

    const [{ value }] = await send({ quote: `https://bsky.app/profile/${friend.handle}/post/${rkey}` });
    expect([value.embed.record.uri, await world.outcomes()]).toEqual([uri, [['published', 'a']]]);
  });

  test("of a post whose author forbids them hold their item, unless it is the account's own", async () => {
    const { world, pds, account, send } = await open();
    const friend = await pds.createAccount();
    const [theirs, ours] = [await friend.post({ text: 'Theirs' }), await account.post({ text: 'Ours' })];
    await world.import([post('a', { quote: theirs.uri }), post('b', { quote: ours.uri })]);
    await Promise.all([friend.forbidQuotes(theirs.rkey), account.forbidQuotes(ours.rkey)]);

    expect((await send()).map(({ value }) => value.text)).toEqual(['Ours', 'Post b']);
    expect(await world.item('a')).toMatchObject({
      state: 'held',
      reason: expect.stringContaining('turned quotes off'),
    });
  });

  test('of a deleted post hold their item, and a substitute goes', async () => {
    const { world, account, send } = await open();
    const { uri, rkey } = await account.post({ text: 'Soon gone' });
    await world.import([post('a', { quote: uri }), 'b']);
    await account.deletePost(rkey);

    expect((await send()).map(({ value }) => value.text)).toEqual(['Post b']);
    expect(await world.item('a')).toMatchObject({
      state: 'held',
      reason: expect.stringContaining('deleted'),
    });
  });
});

test('intake warns of an address that will be no link, and of an animation that will not move', async () => {
  const { world, file } = await open();
  const frames = await Promise.all(['red', 'blue'].map((colour) => picture(2, 2, colour).png().toBuffer()));
  const moving = file(
    'moving.gif',
    await sharp(frames, { join: { animated: true } })
      .gif()
      .toBuffer(),
  );
  const still = file('still.gif', await picture(2, 2).gif().toBuffer());
  const { warnings } = await world.import([
    post('a', { images: [moving, still], thread: ['Buy at www.example.org/shop!'] }),
    post('b', { images: [still] }),
  ]);

  expect(warnings).toMatchObject([
    {
      itemId: 'a',
      code: 'bare_link',
      message: expect.stringContaining('write https://www.example.org/shop.'),
    },
    { itemId: 'a', code: 'still_image', message: expect.stringMatching(/: moving.gif.$/) },
  ]);
});
