# As natively, `input` flushes what was printed.
# expect: AC
while (line := input()) != "done":
    print(2 * int(line))
