import { isUtf8 } from 'node:buffer';
import { createHash } from 'node:crypto';

const idOf = (...parts) => parts.reduce((hash, part) => hash.update(part), createHash('sha1')).digest('hex');
export const blobId = (bytes) => idOf(`blob ${bytes.length}\0`, bytes);

const NOT_FOUND = [404, { message: 'Not Found' }];
const invalid = (message) => [422, { message }];

/**
 * GitHub's Git Data API over `files`. A change that anyone else makes to those is a commit that moves its branch.
 * Like GitHub, it lets a tree's entry replace what its base has, and moves a branch only forward unless forced.
 */
export function gitData(files, committed) {
  const blobs = new Map();
  /** Each is a map from a path to the id of a blob. */
  const trees = new Map();
  const commits = new Map();
  const refs = new Map();

  const keep = (objects, id, object) => objects.set(id, object) && id;
  const saveBlob = (bytes) => keep(blobs, blobId(bytes), bytes);
  const saveTree = (entries) =>
    keep(trees, idOf('tree', JSON.stringify([...entries].sort())), new Map(entries));
  const saveCommit = (commit) => keep(commits, idOf('commit', String(commits.size)), commit);
  const under = (entries, prefix) =>
    [...entries].flatMap(([path, value]) =>
      path.startsWith(prefix) ? [[path.slice(prefix.length), value]] : [],
    );
  const descends = (id, from) =>
    id === from || commits.get(id).parents.some((parent) => descends(parent, from));

  function head(branch) {
    const tree = saveTree(
      under(files, `${branch}:`).map(([path, bytes]) => [path, saveBlob(Buffer.from(bytes))]),
    );
    const last = refs.get(branch);
    if (commits.get(last)?.tree !== tree) refs.set(branch, saveCommit({ tree, parents: last ? [last] : [] }));
    return { sha: refs.get(branch), commit: { tree: { sha: tree } } };
  }

  function listTree(entries) {
    const names = new Set([...entries.keys()].map((path) => path.split('/')[0]));
    return [...names].map((path) =>
      entries.has(path)
        ? { path, type: 'blob', sha: entries.get(path) }
        : { path, type: 'tree', sha: saveTree(under(entries, `${path}/`)) },
    );
  }

  function createTree({ base_tree, tree }) {
    if (base_tree && !trees.has(base_tree)) return invalid('base_tree is not a valid tree oid');
    const entries = new Map(trees.get(base_tree));
    for (const { path, sha, content } of tree) {
      if (/(^|\/)\.{0,2}(\/|$)/.test(path)) return invalid('tree.path contains a malformed path component');
      if (sha && !blobs.has(sha)) return invalid(`tree.sha ${sha} is not a valid blob`);
      entries.set(path, sha ?? saveBlob(Buffer.from(content)));
    }
    return [201, { sha: saveTree(entries) }];
  }

  function moveBranch(branch, { sha, force }) {
    const from = head(branch).sha;
    if (!commits.has(sha)) return invalid('Object does not exist');
    if (!force && !descends(sha, from)) return invalid('Update is not a fast forward');
    const { tree, message } = commits.get(sha);
    for (const [path] of under(files, `${branch}:`)) files.delete(`${branch}:${path}`);
    for (const [path, id] of trees.get(tree))
      files.set(`${branch}:${path}`, isUtf8(blobs.get(id)) ? blobs.get(id).toString() : blobs.get(id));
    refs.set(branch, sha);
    if (sha !== from) committed(message);
    return [200, { object: { sha } }];
  }

  function handle(method, path, input) {
    const [, kind, id] = /^(\w+)\/?(.*)/.exec(path);
    switch (`${method} ${kind}`) {
      case 'HEAD blobs':
        return blobs.has(id) ? [200] : NOT_FOUND;
      case 'POST blobs':
        return [201, { sha: saveBlob(Buffer.from(input.content, input.encoding)) }];
      case 'GET trees':
        return trees.has(id)
          ? [200, { sha: id, tree: listTree(trees.get(id)), truncated: false }]
          : NOT_FOUND;
      case 'POST trees':
        return createTree(input);
      case 'POST commits':
        return trees.has(input.tree) ? [201, { sha: saveCommit(input) }] : invalid('Tree SHA does not exist');
      case 'PATCH refs':
        return moveBranch(id.replace(/^heads\//, ''), input);
      default:
        return NOT_FOUND;
    }
  }

  return { head, handle, blobs };
}
