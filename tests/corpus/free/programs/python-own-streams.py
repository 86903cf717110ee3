# Fast-output templates replace standard output with classes of their own, and leave the flush to the exit.
# expect: AC
# like native
import io, os, sys


class Held(io.IOBase):
    def __init__(self):
        self.parts = io.BytesIO()

    def write(self, text):
        self.parts.write(text.encode())

    def flush(self):
        os.write(1, self.parts.getvalue())
        self.parts.seek(0)
        self.parts.truncate()


sys.stdout = Held()
print("held until the end")
