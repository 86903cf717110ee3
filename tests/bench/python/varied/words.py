"""Strings, dictionaries and sorting."""
from collections import Counter

words = " ".join(str(i * i % 999983) for i in range(400000)).split()
counts = Counter(word[::-1] for word in words)
print(sorted(counts, key=lambda word: (-counts[word], word))[:3], sum(map(int, words)))
