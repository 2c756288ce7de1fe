import { Metrics } from '@aws-lambda-powertools/metrics';
import type { Notice, NoticeKind } from '../../domain/notices/notice.ts';
import type { Slot, SlotEvent, SlotState } from '../../domain/slot-run/slot.ts';
import { METRIC_NAMESPACE, METRIC_UNITS, type MetricName, metricDimensions } from './metric-names.ts';

export type Measures = Partial<Record<MetricName, number>>;
export type Emit = (measures: Measures, about?: Record<string, string>) => void;

/** Each call writes its line at once, since a buffer would die with the function. */
export function metricEmitter(stackName: string): Emit {
  const serviceName = metricDimensions(stackName).service;
  const metrics = new Metrics({ namespace: METRIC_NAMESPACE, serviceName });
  return (measures, about = {}) => {
    const entries = Object.entries(measures) as [MetricName, number][];
    if (entries.length === 0) return;
    for (const [name, value] of entries) metrics.addMetric(name, METRIC_UNITS[name], value);
    for (const [key, value] of Object.entries(about)) metrics.addMetadata(key, value);
    metrics.publishStoredMetrics();
  };
}

const OUTCOMES: Partial<Record<SlotState, MetricName>> = {
  published: 'Published',
  substituted: 'Substituted',
  skipped: 'Skipped',
};

/** A transition is committed once, so an outcome counts once however many executions come upon it. */
export function measuresOf({ at, sentAt }: Slot, { from, to }: SlotEvent): Measures {
  const outcome = OUTCOMES[to];
  if (!outcome || from === to) return {};
  const sent = (to === 'published' || to === 'substituted') && sentAt !== undefined;
  return { [outcome]: 1, ...(sent && { Lateness: sentAt - at }) };
}

const ALARMING: Partial<Record<NoticeKind, Measures>> = {
  breach: { Breached: 1 },
  missed: { Breached: 1 },
  unconfirmed: { Unconfirmed: 1 },
};

/**
 * What rings an alarm is counted as its notice is delivered. A notice is stored with its cause and kept until then,
 * whereas a transition goes unseen if a command made it, or if its function died just after the write.
 */
export const alarmingMeasuresOf = ({ kind }: Notice): Measures => ALARMING[kind] ?? {};
