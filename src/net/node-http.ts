// Importing `node:http` touches each of its exports, and so loads all of `fetch`, which is a tenth of a command's time.
export const http = process.getBuiltinModule('node:http');
export const https = process.getBuiltinModule('node:https');
