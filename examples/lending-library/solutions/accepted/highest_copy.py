from collections import defaultdict

titles, most_books = map(int, input().split())
shelf = {}
for _ in range(titles):
    title, copies = input().split()
    shelf[title] = [str(copy) for copy in range(1, int(copies) + 1)]
books = defaultdict(dict)
holders = {}

while True:
    match input().split():
        case ["borrow", member, title]:
            if shelf[title] and title not in books[member] and len(books[member]) < most_books:
                copy = books[member][title] = shelf[title].pop()
                holders[title, copy] = member
                print("granted", copy, flush=True)
            else:
                print("refused", flush=True)
        case ["return", title, copy]:
            member = holders.pop((title, copy))
            shelf[title].append(books[member].pop(title))
            print("thanks", member, flush=True)
        case ["list", member]:
            lines = [f"{title} {copy}" for title, copy in sorted(books[member].items())]
            print(len(lines), *lines, sep="\n", flush=True)
        case _:
            break
