grader_flags: avg
output_validator_flags: 20
