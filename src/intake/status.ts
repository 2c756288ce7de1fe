const STATUSES = {
  ready:
    /^(|ready|queued?|scheduled|planned|pending|approved|todo|to do|to post|new|open|unsent|unposted|claimed)$/,
  sent: /^(published|posted|sent|done|live)$/,
  withdrawn: /^(held|hold|on hold|draft|cancell?ed|expired|rejected|deleted|archived|skip(ped)?)$/,
};

/** What another tool's status word means. One that is not listed is never taken for "send it". */
export function statusOf(word: string): keyof typeof STATUSES | undefined {
  const plain = word.toLowerCase().trim();
  return (['ready', 'sent', 'withdrawn'] as const).find((status) => STATUSES[status].test(plain));
}
