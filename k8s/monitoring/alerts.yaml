# Prometheus alert rules. docs/operations.md has a runbook entry for each.
groups:
  - name: charrette
    rules:
      - alert: CharretteTurnsFailing
        expr: |
          sum(rate(charrette_turns_total{status="failed", outcome!="CANCELLED"}[10m]))
            / sum(rate(charrette_turns_total[10m])) > 0.1
        for: 10m
        labels: {severity: page}
        annotations:
          summary: More than a tenth of turns fail.

      - alert: CharretteModelSetup
        expr: sum(increase(charrette_turns_total{outcome="MODEL_SETUP"}[10m])) > 0
        labels: {severity: page}
        annotations:
          summary: A provider refuses the key or does not know the model.

      - alert: CharretteQuotaSpent
        expr: sum(increase(charrette_turns_total{outcome="USAGE_LIMIT"}[10m])) > 0
        labels: {severity: ticket}
        annotations:
          summary: Turns fail because every model in the chain is out of quota.

      - alert: CharrettePlanningSlow
        expr: |
          histogram_quantile(0.95,
            sum by (le) (rate(charrette_step_duration_seconds_bucket{step="plan"}[15m]))) > 60
        for: 15m
        labels: {severity: ticket}
        annotations:
          summary: One plan in twenty takes over a minute.

      - alert: CharretteTurnsResumed
        expr: sum(increase(charrette_turn_resumes_total[15m])) > 20
        for: 15m
        labels: {severity: ticket}
        annotations:
          summary: Replicas keep dying in mid-turn.

      - alert: CharretteServerErrors
        expr: |
          sum(rate(charrette_http_server_duration_seconds_count{status=~"5.."}[5m]))
            / sum(rate(charrette_http_server_duration_seconds_count[5m])) > 0.05
        for: 5m
        labels: {severity: page}
        annotations:
          summary: More than one request in twenty gets a server error.
