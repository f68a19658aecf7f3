# Expects each replica to be scraped at least every 30 seconds, under the job `daymark`.
# docs/operating/runbook.md has a section for each alert.
groups:
  - name: daymark
    rules:
      - alert: DaymarkCheckInsFailing
        # A short window, so that a brief outage has left it before the ten minutes are over.
        expr: sum by (job) (rate(sign_failed_total[2m])) / sum by (job) (rate(sign_operation_total[2m])) > 0.05
        for: 10m
        labels: { severity: critical }
        annotations:
          summary: Over 5% of check-ins have been failing for 10 minutes

      - alert: DaymarkStoreAway
        expr: min by (job, store) (store_up) == 0
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: A replica cannot write to {{ $labels.store }}

      - alert: DaymarkReplicaDown
        # A target that has left discovery has no `up` at all. Pods come back under new addresses, so they are counted.
        expr: >-
          up{job="daymark"} == 0
          or count by (job) (up{job="daymark"}) < max_over_time(count by (job) (up{job="daymark"})[1h:1m])
          or absent(up{job="daymark"})
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: '{{ or $labels.instance "A replica" }} does not answer, and its journal may hold check-ins'

      - alert: DaymarkOutboxLagging
        expr: max by (job) (outbox_lag_seconds) > 60
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: MySQL is over a minute behind Redis

      - alert: DaymarkJournalDeep
        # A healthy journal holds about a second of check-ins, so no fixed number fits every load.
        expr: journal_depth > 60 * sum without (result) (rate(sign_operation_total[5m]))
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: The journal of {{ $labels.instance }} is not emptying

      - alert: DaymarkJournalUnwritable
        expr: journal_writable == 0
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: The journal of {{ $labels.instance }} cannot be written

      - alert: DaymarkArchiveLate
        # The gauge starts at 0 in each process. Looking back, and across replicas, keeps a restart from resetting this.
        expr: time() - max by (job) (max_over_time(archive_last_success_timestamp_seconds[15m])) > 15 * 60
        for: 6h
        labels: { severity: warning }
        annotations:
          summary: A closed month has not been archived for 6 hours

      - alert: DaymarkMismatches
        expr: max by (job, program) (verify_mismatches) > 0
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: Redis and MySQL differ in the program {{ $labels.program }}

      - alert: DaymarkMysqlWentBack
        expr: sum by (job) (increase(mysql_rollbacks_total[30m])) > 0 or max by (job) (mysql_recovering_partitions) > 0
        labels: { severity: warning }
        annotations:
          summary: MySQL has gone back in time, and lost what it had committed

      - alert: DaymarkPointsSurge
        # Against the same hour of the day before, so that the morning's rush is no surge.
        expr: >-
          sum by (job, program) (increase(points_issued_total[1h]))
          > 3 * sum by (job, program) (increase(points_issued_total[1h] offset 1d)) + 1000
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: The program {{ $labels.program }} issues over three times as many points as a day ago

      - alert: DaymarkRedisMemoryHigh
        expr: max by (job, server) (redis_used_memory_bytes / (redis_max_memory_bytes > 0)) > 0.8
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: Redis at {{ $labels.server }} uses over 80% of its maxmemory

      - alert: DaymarkClockSkew
        expr: max by (job, instance) (abs(redis_clock_skew_seconds)) > 1
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: The clocks of {{ $labels.instance }} and Redis differ by over a second

      - alert: DaymarkTaskFailing
        # An outage fails most tasks, and has an alert of its own.
        expr: max by (job, task) (task_failing == 1 unless on (job, instance) store_up == 0)
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: The task {{ $labels.task }} has been failing for 15 minutes

      - alert: DaymarkWebhookBehind
        expr: max by (job) (webhook_lag_seconds) > 600
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: A webhook is over 10 minutes behind the feed
