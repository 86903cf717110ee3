# expect: AC
def word_lengths(words):
    print(words)
    return [len(word) for word in words]
