# What is left to do at exit is done: handlers, destructors, and files that were never flushed.
# expect: AC
# like native
import atexit


class Noisy:
    def __del__(self):
        print("destroyed", flush=True)


noisy = Noisy()
unflushed = open(1, "w", closefd=False)
unflushed.write("last\n")
atexit.register(print, "handler")
print("first")
