"""Strings, a character at a time: a cipher, run lengths and palindromes."""


def shift(text, by):
    result = ""
    for letter in text:
        if letter.isalpha():
            result += chr((ord(letter) - ord("a") + by) % 26 + ord("a"))
        else:
            result += letter
    return result


def runs(text):
    parts, start = [], 0
    for end in range(1, len(text) + 1):
        if end == len(text) or text[end] != text[start]:
            parts.append(f"{end - start}{text[start]}")
            start = end
    return "".join(parts)


total = 0
for number in range(24000):
    line = shift(" ".join("aabcb"[number * k % 5] * (k % 4) + "ab" for k in range(20)), number)
    total += len(runs(line)) + sum(word == word[::-1] for word in line.upper().split())
print(total)
