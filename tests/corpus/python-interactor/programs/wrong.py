# expect: WA
# shows: 40 was not doubled
while (line := input()) != "done":
    print(6, flush=True)
