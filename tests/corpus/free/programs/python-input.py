# expect: AC
# like native
import io, os, resource, sys

resource.setrlimit(resource.RLIMIT_STACK, (resource.getrlimit(resource.RLIMIT_STACK)[1],) * 2)
first = os.read(0, 2)
print(first, sys.stdin.buffer.peek(1)[:1], input("numbers? ").split(), sys.stdin.readline() == "")
try:
    input()
except EOFError:
    print("end")
print(len(sys.argv), __name__, os.path.basename(__file__) == os.path.basename(sys.argv[0]), flush=True)
os.write(1, "é\n".encode())
sys.stdout.buffer.write(b"bytes\n")
quit()
print("not reached")
