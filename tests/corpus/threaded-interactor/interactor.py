import os
import queue
import sys
import threading
import time

with open(sys.argv[1]) as file:
    way, count = file.read().split()
numbers = range(10**6, 10**6 + int(count))
questions = queue.Queue()


def give_up():
    time.sleep(60)
    os._exit(3)


def write_all():
    """It writes more than a pipe holds, and so does the solution."""
    print(*numbers, sep="\n", flush=True)


def write_from_queue():
    while True:
        print(questions.get(), flush=True)
        questions.task_done()


threading.Thread(target=give_up, daemon=True).start()
threading.Thread(target=write_all if way == "all" else write_from_queue, daemon=True).start()
for number in numbers:
    if way == "queue":
        questions.put(number)
    if int(sys.stdin.readline()) != 2 * number:
        sys.exit(f"{number} was not doubled")
questions.put(0)
questions.join() if way == "queue" else print(0)
