# Example rules for Prometheus, for a scrape job named "balde". Every instance reports the fleet's gauges, hence max().
groups:
  - name: balde
    rules:
      - alert: BaldeInstanceDown
        expr: up{job="balde"} == 0
        for: 2m
        labels: { severity: ticket }
        annotations: { summary: "{{ $labels.instance }} does not answer." }

      - alert: BaldeDatabaseUnreachable
        expr: balde_database_up == 0
        for: 1m
        labels: { severity: page }
        annotations: { summary: "{{ $labels.instance }} cannot read the database, and is answering 503." }

      - alert: BaldeInstitutionBucketLow
        expr: max(balde_institution_bucket_tokens / balde_institution_bucket_capacity) < 0.2
        for: 2m
        labels: { severity: page }
        annotations: { summary: "Payments are being paced. At zero, every tenant's lookups are refused." }

      - alert: BaldeProviderFailing
        expr: sum(rate(balde_trips_total{outcome="ERROR"}[5m])) / sum(rate(balde_trips_total[5m])) > 0.1
        for: 5m
        labels: { severity: page }
        annotations: { summary: "More than a tenth of the trips to the provider fail." }

      - alert: BaldeProviderSlow
        expr: histogram_quantile(0.95, sum by (le, question) (rate(balde_provider_duration_seconds_bucket[5m]))) > 2.5
        for: 10m
        labels: { severity: ticket }
        annotations: { summary: "The provider is slow to answer a {{ $labels.question }}." }

      - alert: BaldeMissingKeysRising
        expr: |
          sum(rate(balde_trips_total{outcome="NOT_FOUND"}[15m])) / sum(rate(balde_trips_total[15m])) > 0.2
          and sum(increase(balde_trips_total[15m])) > 100
        labels: { severity: ticket }
        annotations: { summary: "More than a fifth of the fleet's trips find no key. Someone may be scanning." }

      - alert: BaldeAccountBlocked
        expr: max(balde_blocked_accounts) > 0
        for: 10m
        labels: { severity: ticket }
        annotations: { summary: "The provider is blocking {{ $value }} accounts." }

      - alert: BaldeTransferUnknown
        expr: max(balde_queue_oldest_seconds{queue="transfers"}) > 900
        for: 5m
        labels: { severity: page }
        annotations: { summary: "A sent payment has no result, and its amount is still reserved." }

      - alert: BaldeQueueStalled
        expr: max by (queue) (balde_queue_overdue_seconds) > 120
        for: 5m
        labels: { severity: page }
        annotations: { summary: "Work in {{ $labels.queue }} is due, and no instance is taking it." }

      - alert: BaldeInternalErrors
        expr: sum(increase(balde_request_duration_seconds_count{status="500"}[5m])) > 0
        labels: { severity: ticket }
        annotations: { summary: 'Requests end in 500. The log has each one under "request failed".' }
