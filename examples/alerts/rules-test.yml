# promtool test rules examples/alerts/rules-test.yml
rule_files: [rules.yml]
tests:
  - name: a wait alerts five minutes after its thirtieth, until the task starts
    interval: 1m
    input_series:
      - {series: 'fairlane_label_oldest_wait_seconds{label="mac"}', values: '0+60x40 0x10'}
      - {series: 'fairlane_label_oldest_wait_seconds{label="linux"}', values: '1700x50'}
      - {series: 'fairlane_pool_oldest_wait_seconds{pool="macs"}', values: '0+60x40 0x10'}
      - {series: 'fairlane_pool_oldest_wait_seconds{pool="linux"}', values: '1700x50'}
      # Agents outside every pool.
      - {series: 'fairlane_pool_oldest_wait_seconds', values: '0+60x50'}
    alert_rule_test:
      - {eval_time: 35m, alertname: FairlaneLabelBackedUp}
      - {eval_time: 35m, alertname: FairlanePoolBackedUp}
      - eval_time: 36m
        alertname: FairlaneLabelBackedUp
        exp_alerts:
          - exp_labels: {severity: warning, label: mac}
            exp_annotations: {summary: "A task has waited 36m 0s for label mac."}
      - eval_time: 36m
        alertname: FairlanePoolBackedUp
        exp_alerts:
          - exp_labels: {severity: critical, pool: macs}
            exp_annotations: {summary: "A task has waited 36m 0s for pool macs."}
      - {eval_time: 41m, alertname: FairlaneLabelBackedUp}
      - {eval_time: 41m, alertname: FairlanePoolBackedUp}

  - name: only a pool with enough late starts misses the target, also through a restart
    interval: 1m
    input_series:
      - {series: 'fairlane_pool_wait_seconds_bucket{pool="late", le="600"}', values: '0+1x90'}
      - {series: 'fairlane_pool_wait_seconds_bucket{pool="late", le="1800"}', values: '0+2x90'}
      - {series: 'fairlane_pool_wait_seconds_count{pool="late"}', values: '0+2x90'}
      - {series: 'fairlane_pool_wait_seconds_bucket{pool="restarted", le="600.0"}', values: '0+1x50 0+1x39'}
      - {series: 'fairlane_pool_wait_seconds_count{pool="restarted"}', values: '0+4x50 0+4x39'}
      - {series: 'fairlane_pool_wait_seconds_bucket{pool="prompt", le="600"}', values: '0+19x90'}
      - {series: 'fairlane_pool_wait_seconds_count{pool="prompt"}', values: '0+20x90'}
      - {series: 'fairlane_pool_wait_seconds_bucket{pool="quiet", le="600"}', values: '0x90'}
      - {series: 'fairlane_pool_wait_seconds_count{pool="quiet"}', values: '0x40 3x49'}
    alert_rule_test:
      - {eval_time: 15m, alertname: FairlanePoolMissesTarget}
      - eval_time: 80m
        alertname: FairlanePoolMissesTarget
        exp_alerts:
          - exp_labels: {severity: warning, pool: late}
            exp_annotations: {summary: "In the last hour, 50% of tasks started in time in pool late."}
          - exp_labels: {severity: warning, pool: restarted}
            exp_annotations: {summary: "In the last hour, 25% of tasks started in time in pool restarted."}

  - name: a pool without agents matters only while tasks wait for it
    interval: 1m
    input_series:
      - {series: 'fairlane_pool_waiting_tasks{pool="down"}', values: '2x20'}
      - {series: 'fairlane_pool_executors{pool="down"}', values: '0x20'}
      - {series: 'fairlane_pool_waiting_tasks{pool="asleep"}', values: '0x20'}
      - {series: 'fairlane_pool_executors{pool="asleep"}', values: '0x20'}
      - {series: 'fairlane_pool_waiting_tasks{pool="busy"}', values: '9x20'}
      - {series: 'fairlane_pool_executors{pool="busy"}', values: '4x20'}
    alert_rule_test:
      - {eval_time: 9m, alertname: FairlanePoolHasNoAgents}
      - eval_time: 10m
        alertname: FairlanePoolHasNoAgents
        exp_alerts:
          - exp_labels: {severity: critical, pool: down}
            exp_annotations: {summary: "Tasks wait for pool down, and none of its agents is online."}

  - name: tasks that are stuck for a moment are no alert
    interval: 1m
    input_series:
      - {series: fairlane_stuck_tasks, values: '1x9 0x9 3x20'}
    alert_rule_test:
      - {eval_time: 19m, alertname: FairlaneTasksStuck}
      - {eval_time: 34m, alertname: FairlaneTasksStuck}
      - eval_time: 35m
        alertname: FairlaneTasksStuck
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: "Stuck tasks: 3. The Fairlane page names them."}

  - name: a new failure alerts, and an old one or a restart does not
    interval: 1m
    input_series:
      - {series: fairlane_fallbacks_total, values: '4x19 5x19 0x20'}
    alert_rule_test:
      - {eval_time: 19m, alertname: FairlaneFailing}
      - eval_time: 20m
        alertname: FairlaneFailing
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: "Fairlane has failed, and left decisions to Jenkins. Manage Jenkins names the error."
      - {eval_time: 45m, alertname: FairlaneFailing}

  - name: missing metrics alert after longer than a restart takes
    interval: 1m
    input_series:
      - {series: 'fairlane_mode{mode="enforce"}', values: '1x9 stale'}
    alert_rule_test:
      - {eval_time: 19m, alertname: FairlaneMetricsMissing}
      - eval_time: 20m
        alertname: FairlaneMetricsMissing
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: "Prometheus gets no metrics from Fairlane, so its other alerts cannot fire."}
