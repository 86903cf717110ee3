"""Plays the members of the library, by the plan in the case's input.

Called as: interactor.py INPUT. Talks with the solution on its standard streams, and exits with 0 to accept, 1 to reject.
In the plan, "return 0" stands for the return of the oldest open loan, "return 1" for that of the next, and so on.
"""

import os
import sys

LONGEST_REPLY = 200


def reject(message):
    print(message, file=sys.stderr)
    sys.exit(1)


def send(line):
    try:
        os.write(1, f"{line}\n".encode())
    except BrokenPipeError:
        pass  # The solution has ended, and the reply that it lacks will say so.


def receive(request):
    line = sys.stdin.buffer.readline(LONGEST_REPLY)
    if not line:
        reject(f'The program ended without a full reply to "{request}"')
    return " ".join(line.decode(errors="replace").split())


def converse(request, *right_lines):
    send(request)
    for right in right_lines:
        reply = receive(request)
        if reply != right:
            reject(f'After "{request}": expected "{right}", found "{reply}"')


class Library:
    def __init__(self, copies, most_books):
        self.copies = copies
        self.most_books = most_books
        self.loans = {}  # The member who has each (title, copy), oldest loan first.

    def books_of(self, member):
        return sorted(book for book, holder in self.loans.items() if holder == member)

    def borrow(self, member, title):
        request = f"borrow {member} {title}"
        shelf = [copy for copy in range(1, self.copies[title] + 1) if (title, copy) not in self.loans]
        held = [title for title, _ in self.books_of(member)]
        if not shelf or title in held or len(held) == self.most_books:
            return converse(request, "refused")
        send(request)
        grants = {f"granted {copy}": copy for copy in shelf}
        reply = receive(request)
        if reply not in grants:
            reject(f'After "{request}": expected "granted" and one of the copies {shelf}, found "{reply}"')
        self.loans[title, grants[reply]] = member

    def bring_back(self, position):
        if self.loans:
            title, copy = list(self.loans)[int(position) % len(self.loans)]
            converse(f"return {title} {copy}", f"thanks {self.loans.pop((title, copy))}")

    def list_books(self, member):
        books = self.books_of(member)
        converse(f"list {member}", str(len(books)), *(f"{title} {copy}" for title, copy in books))


def main():
    with open(sys.argv[1]) as file:
        lines = [line.split() for line in file if line.strip()]
    titles, most_books = map(int, lines[0])
    opening, plan = lines[: titles + 1], lines[titles + 1 :]
    library = Library({title: int(copies) for title, copies in opening[1:]}, most_books)
    actions = {"borrow": library.borrow, "return": library.bring_back, "list": library.list_books}
    for words in opening:
        send(" ".join(words))
    for action, *details in plan:
        actions[action](*details)
    send("close")
    if sys.stdin.buffer.read(LONGEST_REPLY).strip():
        reject('The program printed more after "close"')


main()
