def count_above(values, limit):
    print(sum(value > limit for value in values))
