max_score: 10
require_pass: sample
