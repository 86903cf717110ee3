# expect: AC
# like native
import sys, threading


class Worker(threading.Thread):
    def run(self):
        print(threading.current_thread().name)
        sys.exit(3)


for daemon in (False, True):
    worker = Worker(name="worker", daemon=daemon)
    worker.start()
    worker.join()
    print(worker.is_alive(), threading.current_thread().name)
timer = threading.Timer(100, print, ["too late"])
timer.start()
timer.cancel()
