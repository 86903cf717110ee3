import os
import queue
import sys
import threading
import time

with open(sys.argv[1]) as file:
    way, count = file.read().split()
numbers = range(10**6, 10**6 + int(count))
questions, replies = queue.Queue(), queue.Queue()


def give_up():
    time.sleep(60)
    os._exit(3)


def write_all():
    """It writes more than a pipe holds, and so does the solution."""
    print(*numbers, sep="\n", flush=True)


def write_slowly():
    for number in numbers:
        time.sleep(0.6)
        print(number, flush=True)


def read_into_queue():
    for line in sys.stdin:
        replies.put(line)


def write_from_queue():
    while True:
        print(questions.get(), flush=True)
        questions.task_done()


threading.Thread(target=give_up, daemon=True).start()
work = {"all": write_all, "queue": write_from_queue, "slow": write_slowly, "read": read_into_queue}[way]
threading.Thread(target=work, daemon=True).start()
for number in numbers:
    if way == "queue":
        questions.put(number)
    if way == "read":
        print(number, flush=True)
    if int(replies.get(timeout=2) if way == "read" else sys.stdin.readline()) != 2 * number:
        sys.exit(f"{number} was not doubled")
questions.put(0)
questions.join() if way == "queue" else print(0)
