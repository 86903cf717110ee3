"""Sorting records by keys, a merge sort, and binary search."""
from bisect import bisect_left


def merge_sort(items):
    if len(items) < 2:
        return items
    left, right = merge_sort(items[: len(items) // 2]), merge_sort(items[len(items) // 2 :])
    merged, i, j = [], 0, 0
    while i < len(left) and j < len(right):
        if left[i] <= right[j]:
            merged.append(left[i])
            i += 1
        else:
            merged.append(right[j])
            j += 1
    return merged + left[i:] + right[j:]


numbers = [i * i * 7919 % 1000003 for i in range(140000)]
records = sorted((number % 1000, str(number), i) for i, number in enumerate(numbers))
records.sort(key=lambda record: (-len(record[1]), record[2] % 97))
ordered = merge_sort(numbers)
print(records[0], sum(bisect_left(ordered, number) for number in numbers))
