problem_format_version: 2025-09
type: multi-pass
name: Doubling again
limits:
  time_limit: 1
