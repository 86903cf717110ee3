def count_above(values, limit):
    return sum(value > limit for value in values)
