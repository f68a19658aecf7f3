# promtool test rules deploy/prometheus/alerts.test.yml
# Series have one value a minute. A check with `exp_alerts: []` shows that the alert is not firing.
rule_files: [alerts.yml]
evaluation_interval: 1m

tests:
  - name: 6% of check-ins fail
    interval: 1m
    input_series:
      - { series: 'sign_operation_total{job="daymark",instance="a",result="checked_in"}', values: 0+94x30 }
      - { series: 'sign_operation_total{job="daymark",instance="a",result="failed"}', values: 0+6x30 }
      - { series: 'sign_failed_total{job="daymark",instance="a"}', values: 0+6x30 }
    alert_rule_test:
      - { eval_time: 10m, alertname: DaymarkCheckInsFailing, exp_alerts: [] }
      - eval_time: 12m
        alertname: DaymarkCheckInsFailing
        exp_alerts:
          - exp_labels: { job: daymark, severity: critical }
            exp_annotations: { summary: 'Over 5% of check-ins have been failing for 10 minutes' }

  - name: 4% of check-ins fail
    interval: 1m
    input_series:
      - { series: 'sign_operation_total{job="daymark",instance="a",result="checked_in"}', values: 0+96x30 }
      - { series: 'sign_operation_total{job="daymark",instance="a",result="failed"}', values: 0+4x30 }
      - { series: 'sign_failed_total{job="daymark",instance="a"}', values: 0+4x30 }
    alert_rule_test:
      - { eval_time: 30m, alertname: DaymarkCheckInsFailing, exp_alerts: [] }

  - name: all check-ins fail for 7 minutes
    interval: 1m
    input_series:
      - { series: 'sign_operation_total{job="daymark",instance="a",result="checked_in"}', values: 0x7 100+100x22 }
      - { series: 'sign_operation_total{job="daymark",instance="a",result="failed"}', values: 0+100x7 700x22 }
      - { series: 'sign_failed_total{job="daymark",instance="a"}', values: 0+100x7 700x22 }
    alert_rule_test:
      - { eval_time: 11m, alertname: DaymarkCheckInsFailing, exp_alerts: [] }
      - { eval_time: 13m, alertname: DaymarkCheckInsFailing, exp_alerts: [] }

  - name: nobody checks in
    interval: 1m
    input_series:
      - { series: 'sign_operation_total{job="daymark",instance="a",result="checked_in"}', values: 0x30 }
      - { series: 'sign_operation_total{job="daymark",instance="a",result="failed"}', values: 0x30 }
      - { series: 'sign_failed_total{job="daymark",instance="a"}', values: 0x30 }
    alert_rule_test:
      - { eval_time: 30m, alertname: DaymarkCheckInsFailing, exp_alerts: [] }

  - name: one replica loses MySQL, while Redis only blinks
    interval: 1m
    input_series:
      - { series: 'store_up{job="daymark",instance="a",store="mysql"}', values: 1 0x5 1x5 }
      - { series: 'store_up{job="daymark",instance="b",store="mysql"}', values: 1x12 }
      - { series: 'store_up{job="daymark",instance="a",store="redis"}', values: 1 1 0 0 1x8 }
    alert_rule_test:
      - { eval_time: 2m, alertname: DaymarkStoreAway, exp_alerts: [] }
      - eval_time: 3m
        alertname: DaymarkStoreAway
        exp_alerts:
          - exp_labels: { job: daymark, severity: critical, store: mysql }
            exp_annotations: { summary: 'A replica cannot write to mysql' }
      - { eval_time: 8m, alertname: DaymarkStoreAway, exp_alerts: [] }

  - name: one replica stays down, and one restarts
    interval: 1m
    input_series:
      - { series: 'up{job="daymark",instance="a"}', values: 0x10 }
      - { series: 'up{job="daymark",instance="b"}', values: 1 1 1 0 0 0 1x5 }
      - { series: 'up{job="other",instance="c"}', values: 0x10 }
    alert_rule_test:
      - { eval_time: 4m, alertname: DaymarkReplicaDown, exp_alerts: [] }
      - eval_time: 5m
        alertname: DaymarkReplicaDown
        exp_alerts:
          - exp_labels: { job: daymark, severity: warning, instance: a }
            exp_annotations: { summary: 'a does not answer, and its journal may hold check-ins' }

  - name: a pod comes back under a new address, then one vanishes, and then the last
    interval: 1m
    input_series:
      - { series: 'up{job="daymark",instance="a"}', values: 1x2 stale }
      - { series: 'up{job="daymark",instance="b"}', values: _x5 1x14 stale }
      - { series: 'up{job="daymark",instance="c"}', values: 1x99 stale }
    alert_rule_test:
      - { eval_time: 19m, alertname: DaymarkReplicaDown, exp_alerts: [] }
      - eval_time: 25m
        alertname: DaymarkReplicaDown
        exp_alerts: &vanished
          - exp_labels: { job: daymark, severity: warning }
            exp_annotations: { summary: 'A replica does not answer, and its journal may hold check-ins' }
      - { eval_time: 90m, alertname: DaymarkReplicaDown, exp_alerts: [] }
      - { eval_time: 105m, alertname: DaymarkReplicaDown, exp_alerts: *vanished }

  - name: MySQL falls behind and catches up
    interval: 1m
    input_series:
      - { series: 'outbox_lag_seconds{job="daymark",instance="a"}', values: 0+60x10 0.5x10 }
      - { series: 'outbox_lag_seconds{job="daymark",instance="b"}', values: 0.5x21 }
    alert_rule_test:
      - { eval_time: 6m, alertname: DaymarkOutboxLagging, exp_alerts: [] }
      - eval_time: 7m
        alertname: DaymarkOutboxLagging
        exp_alerts:
          - exp_labels: { job: daymark, severity: warning }
            exp_annotations: { summary: 'MySQL is over a minute behind Redis' }
      - { eval_time: 20m, alertname: DaymarkOutboxLagging, exp_alerts: [] }

  - name: a journal grows, beside one that is deep only because it is busy
    interval: 1m
    input_series:
      - { series: 'journal_depth{job="daymark",instance="a"}', values: 0+600x20 }
      - { series: 'sign_operation_total{job="daymark",instance="a",result="queued"}', values: 0+600x20 }
      - { series: 'journal_depth{job="daymark",instance="b"}', values: 20000x20 }
      - { series: 'sign_operation_total{job="daymark",instance="b",result="checked_in"}', values: 0+1200000x20 }
    alert_rule_test:
      - { eval_time: 9m, alertname: DaymarkJournalDeep, exp_alerts: [] }
      - eval_time: 15m
        alertname: DaymarkJournalDeep
        exp_alerts:
          - exp_labels: { job: daymark, severity: warning, instance: a }
            exp_annotations: { summary: 'The journal of a is not emptying' }

  - name: one check-in is stuck on an idle replica
    interval: 1m
    input_series:
      - { series: 'journal_depth{job="daymark",instance="a"}', values: 1x20 }
      - { series: 'sign_operation_total{job="daymark",instance="a",result="queued"}', values: 0x20 }
      - { series: 'journal_depth{job="daymark",instance="b"}', values: 0x20 }
      - { series: 'sign_operation_total{job="daymark",instance="b",result="queued"}', values: 0x20 }
    alert_rule_test:
      - eval_time: 15m
        alertname: DaymarkJournalDeep
        exp_alerts:
          - exp_labels: { job: daymark, severity: warning, instance: a }
            exp_annotations: { summary: 'The journal of a is not emptying' }

  - name: a disk fills
    interval: 1m
    input_series:
      - { series: 'journal_writable{job="daymark",instance="a"}', values: 1 0x5 }
      - { series: 'journal_writable{job="daymark",instance="b"}', values: 0 1x5 }
    alert_rule_test:
      - { eval_time: 1m, alertname: DaymarkJournalUnwritable, exp_alerts: [] }
      - eval_time: 2m
        alertname: DaymarkJournalUnwritable
        exp_alerts:
          - exp_labels: { job: daymark, severity: critical, instance: a }
            exp_annotations: { summary: 'The journal of a cannot be written' }

  - name: the archive stops succeeding, and a restart does not hide it
    interval: 1m
    input_series:
      - {
          series: 'archive_last_success_timestamp_seconds{job="daymark",instance="a"}',
          values: 0+60x60 3600x120 stale _x8 0x300,
        }
    alert_rule_test:
      - { eval_time: 7h, alertname: DaymarkArchiveLate, exp_alerts: [] }
      - eval_time: 7h20m
        alertname: DaymarkArchiveLate
        exp_alerts:
          - exp_labels: { job: daymark, severity: warning }
            exp_annotations: { summary: 'A closed month has not been archived for 6 hours' }

  - name: the archive has never succeeded
    interval: 1m
    input_series:
      - { series: 'archive_last_success_timestamp_seconds{job="daymark",instance="a"}', values: 0x400 }
    alert_rule_test:
      - { eval_time: 6h, alertname: DaymarkArchiveLate, exp_alerts: [] }
      - eval_time: 6h20m
        alertname: DaymarkArchiveLate
        exp_alerts:
          - exp_labels: { job: daymark, severity: warning }
            exp_annotations: { summary: 'A closed month has not been archived for 6 hours' }

  - name: the archive takes two hours, and later one replica starts afresh
    interval: 1m
    input_series:
      - { series: 'archive_last_success_timestamp_seconds{job="daymark",instance="a"}', values: 0x119 7200+60x400 }
      - { series: 'archive_last_success_timestamp_seconds{job="daymark",instance="b"}', values: 0x520 }
    alert_rule_test:
      - { eval_time: 2h, alertname: DaymarkArchiveLate, exp_alerts: [] }
      - { eval_time: 8h, alertname: DaymarkArchiveLate, exp_alerts: [] }

  - name: one program differs until it is repaired
    interval: 1m
    input_series:
      - { series: 'verify_mismatches{job="daymark",instance="a",program="daily"}', values: 3x10 0x5 }
      - { series: 'verify_mismatches{job="daymark",instance="a",program="vip"}', values: 0x16 }
    alert_rule_test:
      - { eval_time: 4m, alertname: DaymarkMismatches, exp_alerts: [] }
      - eval_time: 5m
        alertname: DaymarkMismatches
        exp_alerts:
          - exp_labels: { job: daymark, severity: warning, program: daily }
            exp_annotations: { summary: 'Redis and MySQL differ in the program daily' }
      - { eval_time: 12m, alertname: DaymarkMismatches, exp_alerts: [] }

  - name: one master is nearly full, one has room, and one has no limit
    interval: 1m
    input_series:
      - { series: 'redis_used_memory_bytes{job="daymark",instance="a",server="full"}', values: 85x10 }
      - { series: 'redis_max_memory_bytes{job="daymark",instance="a",server="full"}', values: 100x10 }
      - { series: 'redis_used_memory_bytes{job="daymark",instance="a",server="roomy"}', values: 75x10 }
      - { series: 'redis_max_memory_bytes{job="daymark",instance="a",server="roomy"}', values: 100x10 }
      - { series: 'redis_used_memory_bytes{job="daymark",instance="a",server="unlimited"}', values: 85x10 }
      - { series: 'redis_max_memory_bytes{job="daymark",instance="a",server="unlimited"}', values: 0x10 }
    alert_rule_test:
      - { eval_time: 4m, alertname: DaymarkRedisMemoryHigh, exp_alerts: [] }
      - eval_time: 5m
        alertname: DaymarkRedisMemoryHigh
        exp_alerts:
          - exp_labels: { job: daymark, severity: warning, server: full }
            exp_annotations: { summary: 'Redis at full uses over 80% of its maxmemory' }

  - name: one clock is two seconds behind, and one a little ahead
    interval: 1m
    input_series:
      - { series: 'redis_clock_skew_seconds{job="daymark",instance="a",server="r"}', values: -2x10 }
      - { series: 'redis_clock_skew_seconds{job="daymark",instance="b",server="r"}', values: 0.3x10 }
    alert_rule_test:
      - { eval_time: 4m, alertname: DaymarkClockSkew, exp_alerts: [] }
      - eval_time: 5m
        alertname: DaymarkClockSkew
        exp_alerts:
          - exp_labels: { job: daymark, severity: warning, instance: a }
            exp_annotations: { summary: 'The clocks of a and Redis differ by over a second' }

  - name: one task keeps failing, one recovers, and one fails on a replica that has lost MySQL
    interval: 1m
    input_series:
      - { series: 'task_failing{job="daymark",instance="a",task="purge-jobs",thread="worker"}', values: 1x20 }
      - { series: 'task_failing{job="daymark",instance="a",task="archive",thread="worker"}', values: 1x10 0x9 }
      - { series: 'task_failing{job="daymark",instance="b",task="outbox",thread="worker"}', values: 1x20 }
      - { series: 'store_up{job="daymark",instance="a",store="mysql"}', values: 1x20 }
      - { series: 'store_up{job="daymark",instance="b",store="mysql"}', values: 0x20 }
    alert_rule_test:
      - { eval_time: 14m, alertname: DaymarkTaskFailing, exp_alerts: [] }
      - eval_time: 15m
        alertname: DaymarkTaskFailing
        exp_alerts:
          - exp_labels: { job: daymark, severity: warning, task: purge-jobs }
            exp_annotations: { summary: 'The task purge-jobs has been failing for 15 minutes' }

  - name: one program suddenly issues ten times as much, one has its daily rush, and one is tiny
    interval: 5m
    input_series:
      - { series: 'points_issued_total{job="daymark",instance="a",program="surge"}', values: 0+500x312 161000+5000x24 }
      - { series: 'points_issued_total{job="daymark",instance="b",program="surge"}', values: 0+500x312 161000+5000x24 }
      - series: 'points_issued_total{job="daymark",instance="a",program="rush"}'
        values: 0x24 9000+9000x11 108000x275 117000+9000x11 216000x12
      - { series: 'points_issued_total{job="daymark",instance="a",program="tiny"}', values: 0x312 50+50x24 }
    alert_rule_test:
      - { eval_time: 26h, alertname: DaymarkPointsSurge, exp_alerts: [] }
      - eval_time: 27h
        alertname: DaymarkPointsSurge
        exp_alerts:
          - exp_labels: { job: daymark, severity: warning, program: surge }
            exp_annotations: { summary: 'The program surge issues over three times as many points as a day ago' }

  - name: MySQL fails over to a stale replica, and is caught up within a minute
    interval: 1m
    input_series:
      - { series: 'mysql_rollbacks_total{job="daymark",instance="a"}', values: 0x4 16x60 }
      - { series: 'mysql_recovering_partitions{job="daymark",instance="a"}', values: 0x4 16 0x59 }
    alert_rule_test:
      - { eval_time: 4m, alertname: DaymarkMysqlWentBack, exp_alerts: [] }
      - eval_time: 10m
        alertname: DaymarkMysqlWentBack
        exp_alerts:
          - exp_labels: { job: daymark, severity: warning }
            exp_annotations: { summary: 'MySQL has gone back in time, and lost what it had committed' }
      - { eval_time: 40m, alertname: DaymarkMysqlWentBack, exp_alerts: [] }
  - name: a webhook falls behind
    interval: 1m
    input_series:
      - { series: 'webhook_lag_seconds{job="daymark",instance="a"}', values: 0+60x20 }
    alert_rule_test:
      - { eval_time: 15m, alertname: DaymarkWebhookBehind, exp_alerts: [] }
      - eval_time: 16m
        alertname: DaymarkWebhookBehind
        exp_alerts:
          - exp_labels: { job: daymark, severity: warning }
            exp_annotations: { summary: 'A webhook is over 10 minutes behind the feed' }
