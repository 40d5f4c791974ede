rule_files: [alerts.yaml]
evaluation_interval: 1m
tests:
  - name: users who cancel page nobody
    interval: 1m
    input_series:
      - {series: 'charrette_turns_total{status="complete", outcome="PLAN"}', values: 0+5x30}
      - {series: 'charrette_turns_total{status="failed", outcome="CANCELLED"}', values: 0+5x30}
    alert_rule_test:
      - {eval_time: 30m, alertname: CharretteTurnsFailing, exp_alerts: []}

  - name: a provider that stays busy pages
    interval: 1m
    input_series:
      - {series: 'charrette_turns_total{status="complete", outcome="PLAN"}', values: 0+5x30}
      - {series: 'charrette_turns_total{status="failed", outcome="BUSY"}', values: 0+1x30}
    alert_rule_test:
      - eval_time: 30m
        alertname: CharretteTurnsFailing
        exp_alerts:
          - exp_labels: {severity: page}
            exp_annotations: {summary: More than a tenth of turns fail.}

  - name: one refused key pages at once
    interval: 1m
    input_series:
      - {series: 'charrette_turns_total{status="failed", outcome="MODEL_SETUP"}', values: 0 0 0 1 1}
    alert_rule_test:
      - eval_time: 4m
        alertname: CharretteModelSetup
        exp_alerts:
          - exp_labels: {severity: page}
            exp_annotations: {summary: A provider refuses the key or does not know the model.}
