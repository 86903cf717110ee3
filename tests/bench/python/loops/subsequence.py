"""The longest common subsequence, at the top of the module."""
a = "".join("acgt"[i * i % 1009 % 4] for i in range(1600))
b = "".join("acgt"[i * i * i % 1013 % 4] for i in range(1600))
longest = [[0] * (len(b) + 1) for _ in range(len(a) + 1)]
for i in range(1, len(a) + 1):
    for j in range(1, len(b) + 1):
        if a[i - 1] == b[j - 1]:
            longest[i][j] = longest[i - 1][j - 1] + 1
        else:
            longest[i][j] = max(longest[i - 1][j], longest[i][j - 1])
print(longest[-1][-1])
