# Written by `python -m service.ops.prometheus` from service/ops/alerts.py.
# Thresholds are read from `waybill_alert_limit`, so they follow Waybill's settings.
# Every worker reports the whole shop's counts: hence `max`, never `sum`, across instances.
groups:
- name: waybill
  rules:
  - alert: WaybillErrors
    expr: max(sum by (instance) (increase(waybill_failed_turns_total[3m]))) / clamp_min(max(sum by (instance) (increase(waybill_turns_total[3m]))),
      1) > scalar(max(waybill_alert_limit{alert="errors"})) and max(sum by (instance) (increase(waybill_failed_turns_total[3m])))
      >= 3
    labels:
      severity: page
    annotations:
      runbook_url: '{{ $externalLabels.waybill_url }}/console/sop/runbooks/errors'
  - alert: WaybillRetries
    expr: max(sum by (instance) (increase(waybill_retried_turns_total[3m]))) / clamp_min(max(sum by (instance) (increase(waybill_turns_total[3m]))),
      1) > scalar(max(waybill_alert_limit{alert="retries"})) and max(sum by (instance) (increase(waybill_retried_turns_total[3m])))
      >= 3
    labels:
      severity: warning
    annotations:
      runbook_url: '{{ $externalLabels.waybill_url }}/console/sop/runbooks/retries'
  - alert: WaybillDegradation
    expr: max(sum by (instance) (increase(waybill_degraded_turns_total[3m]))) / clamp_min(max(sum by (instance)
      (increase(waybill_turns_total[3m]))), 1) > scalar(max(waybill_alert_limit{alert="degradation"})) and max(sum
      by (instance) (increase(waybill_degraded_turns_total[3m]))) >= 3
    labels:
      severity: page
    annotations:
      runbook_url: '{{ $externalLabels.waybill_url }}/console/sop/runbooks/degradation'
  - alert: WaybillSlowTurns
    expr: max(sum by (instance) (increase(waybill_slow_turns_total[3m]))) / clamp_min(max(sum by (instance) (increase(waybill_turns_total[3m]))),
      1) > scalar(max(waybill_alert_limit{alert="slow-turns"})) and max(sum by (instance) (increase(waybill_slow_turns_total[3m])))
      >= 3
    labels:
      severity: page
    annotations:
      runbook_url: '{{ $externalLabels.waybill_url }}/console/sop/runbooks/slow-turns'
  - alert: WaybillTokenCost
    expr: max(sum by (instance) (increase(waybill_cost_total[24h]))) / (max(sum by (instance) (increase(waybill_cost_total[24h]
      offset 24h))) > 0) - 1 > scalar(max(waybill_alert_limit{alert="token-cost"})) and max(sum by (instance) (increase(waybill_cost_total[24h])))
      >= 1
    labels:
      severity: warning
    annotations:
      runbook_url: '{{ $externalLabels.waybill_url }}/console/sop/runbooks/token-cost'
  - alert: WaybillToolFailures
    expr: max by (tool) (increase(waybill_tool_failures_total[15m])) / clamp_min(max by (tool) (increase(waybill_tool_calls_total[15m])),
      1) > scalar(max(waybill_alert_limit{alert="tool-failures"})) and max by (tool) (increase(waybill_tool_failures_total[15m]))
      >= 3
    labels:
      severity: page
    annotations:
      runbook_url: '{{ $externalLabels.waybill_url }}/console/sop/runbooks/tool-failures'
  - alert: WaybillValidationFailures
    expr: max(sum by (instance) (increase(waybill_invalid_turns_total[15m]))) / clamp_min(max(sum by (instance)
      (increase(waybill_turns_total[15m]))), 1) > scalar(max(waybill_alert_limit{alert="validation-failures"}))
      and max(sum by (instance) (increase(waybill_invalid_turns_total[15m]))) >= 3
    labels:
      severity: warning
    annotations:
      runbook_url: '{{ $externalLabels.waybill_url }}/console/sop/runbooks/validation-failures'
  - alert: WaybillCheckerFailing
    expr: max(sum by (instance) (increase(waybill_checker_failures_total[3m]))) > scalar(max(waybill_alert_limit{alert="checker-failing"}))
    labels:
      severity: warning
    annotations:
      runbook_url: '{{ $externalLabels.waybill_url }}/console/sop/runbooks/checker-failing'
  - alert: WaybillPauses
    expr: max(sum by (instance) (increase(waybill_pauses_total[1h]))) > scalar(max(waybill_alert_limit{alert="pauses"}))
    labels:
      severity: warning
    annotations:
      runbook_url: '{{ $externalLabels.waybill_url }}/console/sop/runbooks/pauses'
  - alert: WaybillTakeovers
    expr: max(sum by (instance) (increase(waybill_takeovers_total[1h]))) / clamp_min(max(sum by (instance) (increase(waybill_conversations_total[1h]))),
      1) > scalar(max(waybill_alert_limit{alert="takeovers"})) and max(sum by (instance) (increase(waybill_takeovers_total[1h])))
      >= 3
    labels:
      severity: warning
    annotations:
      runbook_url: '{{ $externalLabels.waybill_url }}/console/sop/runbooks/takeovers'
  - alert: WaybillRollbacks
    expr: max(sum by (instance) (increase(waybill_undos_total[24h]))) / clamp_min(max(sum by (instance) (increase(waybill_changes_total[24h]))),
      1) > scalar(max(waybill_alert_limit{alert="rollbacks"})) and max(sum by (instance) (increase(waybill_undos_total[24h])))
      >= 3
    labels:
      severity: warning
    annotations:
      runbook_url: '{{ $externalLabels.waybill_url }}/console/sop/runbooks/rollbacks'
  - alert: WaybillSlowApprovals
    expr: max(sum by (instance) (increase(waybill_pause_seconds_total[24h]))) / clamp_min(max(sum by (instance)
      (increase(waybill_resumes_total[24h]))), 1) > scalar(max(waybill_alert_limit{alert="slow-approvals"}))
    labels:
      severity: warning
    annotations:
      runbook_url: '{{ $externalLabels.waybill_url }}/console/sop/runbooks/slow-approvals'
  - alert: WaybillBreakerOpen
    expr: max by (dependency) (increase(waybill_breaker_open_seconds_total[1m])) > scalar(max(waybill_alert_limit{alert="breaker-open"}))
    labels:
      severity: page
    annotations:
      runbook_url: '{{ $externalLabels.waybill_url }}/console/sop/runbooks/breaker-open'
  - alert: WaybillRedisDown
    expr: max(sum by (instance) (increase(waybill_redis_down_seconds_total[1m]))) > scalar(max(waybill_alert_limit{alert="redis-down"}))
    labels:
      severity: warning
    annotations:
      runbook_url: '{{ $externalLabels.waybill_url }}/console/sop/runbooks/redis-down'
  - alert: WaybillUnknownOutcome
    expr: max(waybill_open_tickets{kind="unknown_outcome"}) > scalar(max(waybill_alert_limit{alert="unknown-outcome"}))
    labels:
      severity: page
    annotations:
      runbook_url: '{{ $externalLabels.waybill_url }}/console/sop/runbooks/unknown-outcome'
  - alert: WaybillFailedRollback
    expr: max(waybill_open_tickets{kind="failed_rollback"}) > scalar(max(waybill_alert_limit{alert="failed-rollback"}))
    labels:
      severity: page
    annotations:
      runbook_url: '{{ $externalLabels.waybill_url }}/console/sop/runbooks/failed-rollback'
  - alert: WaybillDatabaseDown
    expr: max(up{job="waybill"}) == 0 or absent(up{job="waybill"})
    labels:
      severity: page
    annotations:
      runbook_url: '{{ $externalLabels.waybill_url }}/console/sop/runbooks/database-down'
    for: 1m
