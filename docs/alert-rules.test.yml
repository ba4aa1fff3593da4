# Each alert fires for what is named bad or reactor-http, and not for the near miss named good.
rule_files:
  - alert-rules.yml

tests:
  - interval: 1m
    input_series:
      - series: 'eventloops_state{state="terminated", instance="app", loop="bad"}'
        values: 0 1x30
      - series: 'eventloops_state{state="terminated", instance="app", loop="good"}'
        values: 0x29 1
    alert_rule_test:
      - alertname: EventLoopDead
        eval_time: 30m
        exp_alerts:
          - exp_labels: { severity: critical, instance: app, loop: bad, state: terminated }
            exp_annotations:
              summary: bad on app has died
              description: Read its failure at /actuator/eventloops, then restart the instance.

  - interval: 1m
    input_series:
      - series: 'eventloops_state{state="stalled", instance="app", loop="bad"}'
        values: 0 1x30
      - series: 'eventloops_state{state="stalled", instance="app", loop="good"}'
        values: 0x29 1
    alert_rule_test:
      - alertname: EventLoopStuck
        eval_time: 30m
        exp_alerts:
          - exp_labels: { severity: critical, instance: app, loop: bad, state: stalled }
            exp_annotations:
              summary: bad on app is stalled
              description: Its stack is under stall at /actuator/eventloops.

  - interval: 1m
    input_series:
      - series: 'eventloops_stalls_total{instance="app", loop="bad"}'
        values: 0+1x30
      - series: 'eventloops_stalls_total{instance="app", loop="good"}'
        values: 7x25 8x5
    alert_rule_test:
      - alertname: EventLoopStalls
        eval_time: 30m
        exp_alerts:
          - exp_labels: { severity: warning, instance: app, loop: bad }
            exp_annotations:
              summary: bad on app keeps stalling
              description: The lines at fault are under stalls at /actuator/eventloops.

  - interval: 1m
    input_series:
      - series: 'eventloops_busy_seconds_total{instance="app", loop="bad"}'
        values: 0+57x30
      - series: 'eventloops_busy_seconds_total{instance="app", loop="good"}'
        values: 0+48x30
    alert_rule_test:
      - alertname: EventLoopSaturated
        eval_time: 30m
        exp_alerts:
          - exp_labels: { severity: warning, instance: app, loop: bad }
            exp_annotations:
              summary: bad on app is over 85% busy
              description: Move work off the loops, or add threads or instances.

  - interval: 1m
    input_series:
      - series: 'eventloops_lag_seconds_sum{instance="app", loop="bad"}'
        values: 0+60x30
      - series: 'eventloops_lag_seconds_sum{instance="app", loop="good"}'
        values: 0+6x30
      - series: 'eventloops_lag_seconds_count{instance="app", loop="bad"}'
        values: 0+600x30
      - series: 'eventloops_lag_seconds_count{instance="app", loop="good"}'
        values: 0+600x30
    alert_rule_test:
      - alertname: EventLoopLagging
        eval_time: 30m
        exp_alerts:
          - exp_labels: { severity: warning, instance: app, loop: bad }
            exp_annotations:
              summary: bad on app makes tasks wait over 50 ms
              description: Look for stalls, a deep queue or a lack of CPU.

  - interval: 1m
    input_series:
      - series: 'eventloops_tasks_pending{instance="app", loop="bad"}'
        values: 600x30
      - series: 'eventloops_tasks_pending{instance="app", loop="good"}'
        values: 0x28 1000 1000
      - series: 'eventloops_tasks_high_water_mark{instance="app", loop="bad"}'
        values: 1000x30
      - series: 'eventloops_tasks_high_water_mark{instance="app", loop="good"}'
        values: 1000x30
    alert_rule_test:
      - alertname: EventLoopQueueHigh
        eval_time: 30m
        exp_alerts:
          - exp_labels: { severity: warning, instance: app, loop: bad }
            exp_annotations:
              summary: bad on app has a backlog of tasks
              description: Producers are faster than the loop. Slow them, or spread their tasks.

  - interval: 1m
    input_series:
      - series: 'eventloops_tasks_rejected_total{instance="app", loop="bad"}'
        values: 0x28 1 1
      - series: 'eventloops_tasks_rejected_total{instance="app", loop="good"}'
        values: 0 9x30
    alert_rule_test:
      - alertname: EventLoopRefusesTasks
        eval_time: 30m
        exp_alerts:
          - exp_labels: { severity: critical, instance: app, loop: bad }
            exp_annotations:
              summary: bad on app refuses tasks
              description: Its queue has reached pending-tasks.max.

  - interval: 1m
    input_series:
      - series: 'eventloops_selector_rebuilds_total{instance="app", loop="bad"}'
        values: 0+1x30
      - series: 'eventloops_selector_rebuilds_total{instance="app", loop="good"}'
        values: 0x25 1x5
    alert_rule_test:
      - alertname: EventLoopSelectorRebuilds
        eval_time: 30m
        exp_alerts:
          - exp_labels: { severity: warning, instance: app, loop: bad }
            exp_annotations:
              summary: bad on app keeps rebuilding its selector
              description: The log gives the cause.

  - interval: 1m
    input_series:
      - series: 'eventloops_held_seconds_total{instance="app", group="reactor-http"}'
        values: 0+8x30
      - series: 'eventloops_held_seconds_total{instance="app", group="good"}'
        values: 0+5x30
      - series: 'eventloops_channels{instance="app", group="reactor-http", loop="0"}'
        values: 1x30
      - series: 'eventloops_channels{instance="app", group="reactor-http", loop="1"}'
        values: 1x30
      - series: 'eventloops_channels{instance="app", group="good", loop="0"}'
        values: 1x30
      - series: 'eventloops_channels{instance="app", group="good", loop="1"}'
        values: 1x30
    alert_rule_test:
      - alertname: EventLoopsHeld
        eval_time: 30m
        exp_alerts:
          - exp_labels: { severity: warning, instance: app, group: reactor-http }
            exp_annotations:
              summary: reactor-http on app is held for over 5% of its time
              description: The lines at fault are under holds at /actuator/eventloops.

  - interval: 1m
    input_series:
      - series: 'eventloops_unmanaged_held_seconds_total{instance="app", pool="bad"}'
        values: 0+8x30
      - series: 'eventloops_unmanaged_held_seconds_total{instance="app", pool="good"}'
        values: 0+5x30
      - series: 'eventloops_unmanaged_loops{instance="app", pool="bad"}'
        values: 2x30
      - series: 'eventloops_unmanaged_loops{instance="app", pool="good"}'
        values: 2x30
    alert_rule_test:
      - alertname: UnmanagedLoopsHeld
        eval_time: 30m
        exp_alerts:
          - exp_labels: { severity: warning, instance: app, pool: bad }
            exp_annotations:
              summary: bad on app is held for over 5% of its time
              description: The lines at fault are under holds at /actuator/eventloops.

  - interval: 1m
    input_series:
      - series: 'eventloops_unmanaged_stalls_total{instance="app", pool="bad"}'
        values: 0+1x30
      - series: 'eventloops_unmanaged_stalls_total{instance="app", pool="good"}'
        values: 7x25 8x5
    alert_rule_test:
      - alertname: UnmanagedLoopStalls
        eval_time: 30m
        exp_alerts:
          - exp_labels: { severity: warning, instance: app, pool: bad }
            exp_annotations:
              summary: bad on app keeps stalling
              description: The lines at fault are under stalls at /actuator/eventloops.

  - interval: 1m
    input_series:
      - series: 'eventloops_shedding_refused_total{instance="app", group="reactor-http", loop="0"}'
        values: 0+9x30
      - series: 'eventloops_shedding_refused_total{instance="app", group="good", loop="0"}'
        values: 0x28 9 9
    alert_rule_test:
      - alertname: EventLoopShedsLoad
        eval_time: 30m
        exp_alerts:
          - exp_labels: { severity: warning, instance: app, group: reactor-http }
            exp_annotations:
              summary: reactor-http on app is shedding load
              description: Requests come faster than its loops serve them. Add capacity, or remove the holds.
