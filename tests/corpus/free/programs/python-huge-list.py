# expect: MLE
table = [0] * 10**10
