groups:
  - name: sortie
    rules:
      - alert: SortieDown
        expr: up{job="sortie"} == 0 or sortie_wedged == 1
        for: 1m
        annotations:
          summary: "{{ $labels.instance }} is unreachable, or its workers are stuck."
      - alert: SortieOverloaded
        expr: sortie_overloaded_worlds > 0
        for: 2m
        annotations:
          summary: "Pilots on {{ $labels.instance }} think less than usual; add CPU or replicas."
      - alert: SortieNearlyFull
        expr: >-
          rate(sortie_worker_busy_seconds_total[5m]) > 0.8 * sortie_worker_threads
          or process_resident_memory_bytes > 0.8 * sortie_memory_limit_bytes
          or sortie_worlds > 0.9 * sortie_max_worlds
        for: 5m
        annotations:
          summary: "{{ $labels.instance }} is near its limit of CPU, memory or worlds."
      - alert: SortieSlowTicks
        expr: histogram_quantile(0.99, rate(sortie_tick_seconds_bucket[5m])) > 0.016
        for: 5m
        annotations:
          summary: "Over 1% of the ticks on {{ $labels.instance }} take longer than a 60 Hz frame."
