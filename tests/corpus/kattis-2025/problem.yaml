problem_format_version: 2025-09
type: scoring
name:
  en: Scaling
limits:
  time_limit: 1
constants:
  near: 0.25
  points: 40
