import { createHash } from 'node:crypto';
import { openService } from './receiver.ts';

const TOKEN = 'ghp_standIn';
const NOT_FOUND = [404, { message: 'Not Found' }];

/**
 * A stand-in for GitHub's REST API, with one private repository, me/site. `files` maps `branch:path` to text.
 * Like GitHub, it answers 404 for a repository that the token may not see, and replaces a file if given its `sha`.
 */
export async function openGithub() {
  const files = new Map();
  const commits = [];

  function describe(branch, path) {
    const bytes = Buffer.from(files.get(`${branch}:${path}`));
    const sha = createHash('sha1').update(`blob ${bytes.length}\0`).update(bytes).digest('hex');
    return {
      type: 'file',
      path,
      sha,
      html_url: `${github.origin}/me/site/blob/${branch}/${encodeURI(path)}`,
    };
  }

  function get(branch, path) {
    if (files.has(`${branch}:${path}`)) return [200, describe(branch, path)];
    return [...files.keys()].some((key) => key.startsWith(`${branch}:${path}/`)) ? [200, []] : NOT_FOUND;
  }

  function put(branch, path, { message, content, sha }) {
    if (!github.mayWrite) return [403, { message: 'Resource not accessible by personal access token' }];
    if (get(branch, path) !== NOT_FOUND && !sha) {
      return [422, { message: 'Invalid request.\n\n"sha" wasn\'t supplied.' }];
    }
    files.set(`${branch}:${path}`, Buffer.from(content, 'base64').toString());
    commits.push({ message, at: github.clock.now() });
    return [sha ? 200 : 201, { content: describe(branch, path) }];
  }

  const github = await openService(({ method, url, headers, body }) => {
    if (headers.authorization !== `Bearer ${TOKEN}`) return [401, { message: 'Bad credentials' }];
    const [, route, path] = /^\/repos\/me\/site(?:$|\/(commits|contents)\/?(.*))/.exec(url.pathname) ?? [];
    if (url.pathname === '/repos/me/site') {
      const expiry = github.expiry && { 'github-authentication-token-expiration': github.expiry };
      return [200, { permissions: { push: github.mayWrite } }, expiry];
    }
    if (!route) return NOT_FOUND;
    if (github.empty && method === 'GET') {
      return route === 'commits' ? [409, { message: 'Git Repository is empty.' }] : NOT_FOUND;
    }
    const input = method === 'PUT' ? JSON.parse(body) : undefined;
    const branch = input?.branch ?? url.searchParams.get(route === 'commits' ? 'sha' : 'ref') ?? 'main';
    if (!['main', 'live/site'].includes(branch)) return NOT_FOUND;
    if (route === 'commits') return [200, [{ sha: String(commits.length) }]];
    return (input ? put : get)(branch, decodeURIComponent(path), input);
  });
  return Object.assign(github, {
    files,
    commits,
    mayWrite: true,
    empty: false,
    expiry: undefined,
    target: { type: 'github', repo: 'me/site', service: github.origin },
    env: { GITHUB_TOKEN: TOKEN },
    puts: () => github.requests.filter(({ method }) => method === 'PUT'),
  });
}
