# expect: AC
# shows: [b'1', b'2', b'3']
import io, mmap, os

assert mmap.mmap(0, 0, access=mmap.ACCESS_READ).readline() == b"3\n"
input = io.BytesIO(os.read(0, os.fstat(0).st_size)).readline
input()
print(input().split())
exit(0)
