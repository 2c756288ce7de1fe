import { existsSync, readFileSync, writeSync } from 'node:fs';

// Loaded into a measured process. It is not TypeScript, since Node's type stripper would add to the figures.
process.on('exit', () => {
  const { maxRSS, userCPUTime, systemCPUTime } = process.resourceUsage();
  writeSync(2, `peak-memory ${ownPeak() ?? maxRSS}\nprocessor-total ${userCPUTime + systemCPUTime}\n`);
});
process.on('SIGUSR2', () => {
  const { user, system } = process.cpuUsage();
  writeSync(2, `processor-time ${user + system} ${process.uptime()}\n`);
});

/** On Linux `maxRSS` is never less than the memory of the process that started this one. */
function ownPeak() {
  const status = '/proc/self/status';
  return existsSync(status) ? /^VmHWM:\s*(\d+)/m.exec(readFileSync(status, 'utf8'))?.[1] : undefined;
}
