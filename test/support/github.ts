import { blobId, gitData } from './git-data.ts';
import { openService } from './receiver.ts';

const TOKEN = 'ghp_standIn';
const NOT_FOUND = [404, { message: 'Not Found' }];

/**
 * A stand-in for GitHub's REST API, with one private repository, me/site. `files` maps `branch:path` to text, or to bytes that are none.
 * Like GitHub, it answers 404 for a repository that the token may not see, and replaces a file if given its `sha`.
 */
export async function openGithub() {
  const files = new Map();
  const commits = [];
  const committed = (message) => commits.push({ message, at: github.clock.now() });
  const git = gitData(files, committed);

  function describe(branch, path) {
    const bytes = Buffer.from(files.get(`${branch}:${path}`));
    return {
      type: 'file',
      path,
      sha: blobId(bytes),
      content: bytes.toString('base64').replace(/.{60}/g, '$&\n'),
      html_url: `${github.origin}/me/site/blob/${branch}/${encodeURI(path)}`,
    };
  }

  function get(branch, path) {
    if (files.has(`${branch}:${path}`)) return [200, describe(branch, path)];
    return [...files.keys()].some((key) => key.startsWith(`${branch}:${path}/`)) ? [200, []] : NOT_FOUND;
  }

  function put(branch, path, { message, content, sha }) {
    if (get(branch, path) !== NOT_FOUND && !sha) {
      return [422, { message: 'Invalid request.\n\n"sha" wasn\'t supplied.' }];
    }
    files.set(`${branch}:${path}`, Buffer.from(content, 'base64').toString());
    github.empty = false;
    committed(message);
    return [sha ? 200 : 201, { content: describe(branch, path) }];
  }

  const github = await openService(({ method, url, headers, body }) => {
    if (headers.authorization !== `Bearer ${TOKEN}`) return [401, { message: 'Bad credentials' }];
    const [, route, path] =
      /^\/repos\/me\/site(?:$|\/(commits|contents|git)\/?(.*))/.exec(url.pathname) ?? [];
    if (url.pathname === '/repos/me/site') {
      const about = { default_branch: 'main', html_url: `${github.origin}/me/site` };
      const expiry = github.expiry && { 'github-authentication-token-expiration': github.expiry };
      return [200, { ...about, permissions: { push: github.mayWrite } }, expiry];
    }
    if (!route) return NOT_FOUND;
    if (github.empty && route !== 'contents') return [409, { message: 'Git Repository is empty.' }];
    const input = body ? JSON.parse(body) : undefined;
    if (input && !github.mayWrite)
      return [403, { message: 'Resource not accessible by personal access token' }];
    if (route === 'git') return git.handle(method, decodeURIComponent(path), input);
    const branch = input?.branch ?? url.searchParams.get(route === 'commits' ? 'sha' : 'ref') ?? 'main';
    if (!['main', 'live/site'].includes(branch)) return NOT_FOUND;
    if (route === 'commits') return [200, [git.head(branch)]];
    return (input ? put : get)(branch, decodeURIComponent(path), input);
  });
  return Object.assign(github, {
    files,
    commits,
    blobs: git.blobs,
    mayWrite: true,
    empty: false,
    expiry: undefined,
    target: { type: 'github', repo: 'me/site', service: github.origin },
    env: { GITHUB_TOKEN: TOKEN },
    puts: () => github.requests.filter(({ method }) => method === 'PUT'),
  });
}
