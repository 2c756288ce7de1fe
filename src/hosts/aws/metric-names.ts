/** Shared by the functions that emit these and the alarms that watch them. Ten custom metrics a month are free. */
export const METRIC_UNITS = {
  Published: 'Count',
  Substituted: 'Count',
  Breached: 'Count',
  Unconfirmed: 'Count',
  Skipped: 'Count',
  Lateness: 'Milliseconds',
  /** One sample for each round of the keeper, which makes it the heartbeat too. */
  KeeperFailures: 'Count',
  StockDays: 'None',
} as const;

export type MetricName = keyof typeof METRIC_UNITS;

export const METRIC_NAMESPACE = 'Slotline';

/** The only dimension. One for the channel would multiply the metrics, and the logs name it anyway. */
export const metricDimensions = (stackName: string) => ({ service: stackName });
