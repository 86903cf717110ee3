import pathlib
import sys

from queue import questions

for number in questions(sys.argv[1]):
    print(number, flush=True)
    if sys.stdin.readline().strip() != str(2 * number):
        sys.exit(f"{number} was not doubled")
print(pathlib.Path(__file__).with_name("farewell.txt").read_text().strip())
