import { isDeepStrictEqual } from 'node:util';

/** The data points in a log line, if it is in the embedded metric format. */
export function embeddedPoints(line) {
  return (line._aws?.CloudWatchMetrics ?? []).flatMap(({ Namespace, Dimensions, Metrics }) =>
    Dimensions.flatMap((keys) =>
      Metrics.map(({ Name }) => ({
        namespace: Namespace,
        name: Name,
        dimensions: Object.fromEntries(keys.map((key) => [key, line[key]])),
        value: line[Name],
      })),
    ),
  );
}

/** A metric is its namespace, its name and exactly its dimensions. */
const pointsFor = ({ Namespace, MetricName, Dimensions = [] }, points) =>
  points.filter(
    ({ namespace, name, dimensions }) =>
      namespace === Namespace &&
      name === MetricName &&
      isDeepStrictEqual(dimensions, Object.fromEntries(Dimensions.map(({ Name, Value }) => [Name, Value]))),
  );

/** The alarms that watch something which nothing emitted. */
export const blindAlarms = (stack, points) =>
  stack
    .all('CloudWatch::Alarm')
    .filter((alarm) => pointsFor(alarm, points).length === 0)
    .map(({ AlarmName }) => AlarmName);

const STATISTICS = {
  Sum: (values) => values.reduce((a, b) => a + b),
  SampleCount: (values) => values.length,
  Minimum: (values) => Math.min(...values),
  Maximum: (values) => Math.max(...values),
};

const COMPARISONS = {
  GreaterThanOrEqualToThreshold: (value, threshold) => value >= threshold,
  LessThanThreshold: (value, threshold) => value < threshold,
};

/** CloudWatch looks this many periods further back for real points, before it counts any as missing. */
const SPARE_PERIODS = 2;

/** Whether the alarm's last periods, counted back from `now`, would all breach. */
export function isRinging(alarm, points, now) {
  const { Period, Statistic, EvaluationPeriods, ComparisonOperator, Threshold, TreatMissingData } = alarm;
  const own = pointsFor(alarm, points);
  const real = Array.from({ length: EvaluationPeriods + SPARE_PERIODS }).flatMap((_, back) => {
    const values = own
      .filter(({ at }) => Math.floor((now - at) / (Period * 1000)) === back)
      .map(({ value }) => value);
    return values.length > 0 ? STATISTICS[Statistic](values) : [];
  });
  return Array.from({ length: EvaluationPeriods }).every((_, index) =>
    index < real.length
      ? COMPARISONS[ComparisonOperator](real[index], Threshold)
      : TreatMissingData === 'breaching',
  );
}
