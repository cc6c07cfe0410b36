# Prometheus's alerting rules. They expect each node to be scraped in a job named gamenight.
groups:
  - name: gamenight
    rules:
      - alert: GamenightNodeDown
        expr: up{job="gamenight"} == 0
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.instance }} doesn't answer"

      - alert: GamenightUnavailable
        expr: sum by (instance) (rate(gamenight_refusals_total{code="unavailable"}[2m])) > 0.1
        for: 3m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.instance }} turns clients away: Redis or the database is down or full, the node has no room, or its log has a traceback"

      - alert: GamenightDatabaseFails
        expr: sum by (instance) (rate(gamenight_database_failures_total[2m])) > 0.01
        for: 3m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.instance }} can't use its database, so finished matches pile up in Redis: its log says why"

      - alert: GamenightEventLoopLags
        expr: histogram_quantile(0.9, sum by (instance, le) (rate(gamenight_loop_lag_seconds_bucket[5m]))) > 0.05
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} is short of CPU: add workers or nodes"

      - alert: GamenightCommitsSlow
        expr: histogram_quantile(0.99, sum by (instance, le) (rate(gamenight_commit_seconds_bucket[5m]))) > 0.25
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} is slow to save moves: unless its event loop lags, Redis needs a faster disk or more shards"

      - alert: GamenightBotsLate
        expr: histogram_quantile(0.99, sum by (instance, le) (rate(gamenight_lateness_seconds_bucket[5m]))) > 2
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} has late bots: add bot processes"

      - alert: GamenightBotsFallBack
        expr: sum by (instance) (rate(gamenight_bot_fallbacks_total[5m])) > 0.01
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} makes plain moves for bots that fail or overrun: its log says why"

      - alert: GamenightFilesRunOut
        expr: max by (instance) (process_open_fds{job="gamenight"} / process_max_fds{job="gamenight"}) > 0.8
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} is near its limit on open files: raise it, or add workers"
