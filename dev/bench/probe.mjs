import { writeSync } from 'node:fs';

// Loaded into a measured process. It is not TypeScript, since Node's type stripper would add to the figures.
process.on('exit', () => {
  const { maxRSS, userCPUTime, systemCPUTime } = process.resourceUsage();
  writeSync(2, `peak-memory ${maxRSS}\nprocessor-total ${userCPUTime + systemCPUTime}\n`);
});
process.on('SIGUSR2', () => {
  const { user, system } = process.cpuUsage();
  writeSync(2, `processor-time ${user + system} ${process.uptime()}\n`);
});
