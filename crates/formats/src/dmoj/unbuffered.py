"""Runs main.py so that its output reaches the other side without a flush."""


def start():
    import io
    import sys

    sys.stdout = sys.__stdout__ = io.TextIOWrapper(io.FileIO(1, "w", closefd=False), "utf-8", write_through=True)
    sys.argv[0] = "main.py"
    with open("main.py", "rb") as source:
        code = compile(source.read(), "main.py", "exec")
    own = globals()
    del own["start"]
    own.update(__doc__=None, __file__="main.py")
    exec(code, own)


start()
