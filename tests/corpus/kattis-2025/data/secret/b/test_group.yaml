max_score: {{points}}
score_aggregation: sum
