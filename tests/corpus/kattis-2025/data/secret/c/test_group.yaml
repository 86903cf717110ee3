max_score: 50
score_aggregation: min
require_pass: secret/a
