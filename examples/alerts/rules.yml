# Prometheus alert rules for Fairlane. Change the times to your own targets; docs/monitoring.md explains them.
groups:
  - name: fairlane
    rules:
      - alert: FairlaneLabelBackedUp
        expr: fairlane_label_oldest_wait_seconds > 1800
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "A task has waited {{ $value | humanizeDuration }} for label {{ $labels.label }}."

      - alert: FairlanePoolBackedUp
        expr: fairlane_pool_oldest_wait_seconds{pool!=""} > 1800
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "A task has waited {{ $value | humanizeDuration }} for pool {{ $labels.pool }}."

      # The target: nine tasks in ten start within ten minutes. Prometheus 3 stores the bound as 600.0.
      - alert: FairlanePoolMissesTarget
        expr: |
          sum without (le) (increase(fairlane_pool_wait_seconds_bucket{pool!="", le=~"600([.]0)?"}[1h]))
            / (increase(fairlane_pool_wait_seconds_count[1h]) >= 10) < 0.9
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "In the last hour, {{ $value | humanizePercentage }} of tasks started in time in pool {{ $labels.pool }}."

      - alert: FairlanePoolHasNoAgents
        expr: fairlane_pool_waiting_tasks{pool!=""} > 0 and fairlane_pool_executors == 0
        for: 10m
        labels: {severity: critical}
        annotations:
          summary: "Tasks wait for pool {{ $labels.pool }}, and none of its agents is online."

      - alert: FairlaneTasksStuck
        expr: fairlane_stuck_tasks > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "Stuck tasks: {{ $value }}. The Fairlane page names them."

      - alert: FairlaneFailing
        expr: increase(fairlane_fallbacks_total[15m]) > 0
        labels: {severity: warning}
        annotations:
          summary: "Fairlane has failed, and left decisions to Jenkins. Manage Jenkins names the error."

      # With several controllers, copy this for each and name its instance.
      - alert: FairlaneMetricsMissing
        expr: absent(fairlane_mode)
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "Prometheus gets no metrics from Fairlane, so its other alerts cannot fire."
