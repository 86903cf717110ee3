name: Doubling
validator_flags: float_tolerance 1e-6
