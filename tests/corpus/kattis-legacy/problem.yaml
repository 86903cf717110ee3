name: Doubling in groups
type: scoring
validation: custom score
validator_flags: 10
