# expect: MLE
rows = []
while True:
    rows.append([0] * 10**6)
