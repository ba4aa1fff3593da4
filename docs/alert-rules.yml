# Prometheus alert rules for Eventloops. What to do about each is in troubleshooting.md.
# The rules cover every group. To single out WebFlux, select group="reactor-http".
# Test a change with: promtool test rules alert-rules.test.yml
groups:
  - name: eventloops
    rules:
      - alert: EventLoopDead
        expr: eventloops_state{state="terminated"} == 1
        for: 1m
        labels:
          severity: critical
        annotations:
          summary: "{{ $labels.loop }} on {{ $labels.instance }} has died"
          description: Read its failure at /actuator/eventloops, then restart the instance.

      - alert: EventLoopStuck
        expr: eventloops_state{state="stalled"} == 1
        for: 1m
        labels:
          severity: critical
        annotations:
          summary: "{{ $labels.loop }} on {{ $labels.instance }} is stalled"
          description: Its stack is under stall at /actuator/eventloops.

      - alert: EventLoopStalls
        expr: increase(eventloops_stalls_total[10m]) > 2
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.loop }} on {{ $labels.instance }} keeps stalling"
          description: The lines at fault are under stalls at /actuator/eventloops.

      - alert: EventLoopSaturated
        expr: rate(eventloops_busy_seconds_total[5m]) > 0.85
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.loop }} on {{ $labels.instance }} is over 85% busy"
          description: Move work off the loops, or add threads or instances.

      - alert: EventLoopLagging
        expr: rate(eventloops_lag_seconds_sum[5m]) / rate(eventloops_lag_seconds_count[5m]) > 0.05
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.loop }} on {{ $labels.instance }} makes tasks wait over 50 ms"
          description: Look for stalls, a deep queue or a lack of CPU.

      - alert: EventLoopQueueHigh
        expr: eventloops_tasks_pending / eventloops_tasks_high_water_mark >= 0.5
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.loop }} on {{ $labels.instance }} has a backlog of tasks"
          description: Producers are faster than the loop. Slow them, or spread their tasks.

      - alert: EventLoopRefusesTasks
        expr: increase(eventloops_tasks_rejected_total[5m]) > 0
        labels:
          severity: critical
        annotations:
          summary: "{{ $labels.loop }} on {{ $labels.instance }} refuses tasks"
          description: Its queue has reached pending-tasks.max.

      - alert: EventLoopSelectorRebuilds
        expr: increase(eventloops_selector_rebuilds_total[15m]) > 3
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.loop }} on {{ $labels.instance }} keeps rebuilding its selector"
          description: The log gives the cause.

      - alert: EventLoopsHeld
        expr: rate(eventloops_held_seconds_total[5m]) / on (job, instance, group) count by (job, instance, group) (eventloops_channels) > 0.05
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.group }} on {{ $labels.instance }} is held for over 5% of its time"
          description: The lines at fault are under holds at /actuator/eventloops.

      - alert: UnmanagedLoopsHeld
        expr: rate(eventloops_unmanaged_held_seconds_total[5m]) / (eventloops_unmanaged_loops > 0) > 0.05
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.pool }} on {{ $labels.instance }} is held for over 5% of its time"
          description: The lines at fault are under holds at /actuator/eventloops.

      - alert: UnmanagedLoopStalls
        expr: increase(eventloops_unmanaged_stalls_total[10m]) > 2
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.pool }} on {{ $labels.instance }} keeps stalling"
          description: The lines at fault are under stalls at /actuator/eventloops.

      - alert: EventLoopShedsLoad
        expr: sum without (loop) (rate(eventloops_shedding_refused_total[2m])) > 0
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.group }} on {{ $labels.instance }} is shedding load"
          description: Requests come faster than its loops serve them. Add capacity, or remove the holds.
