"""The read-only maps with which solutions read their input. Each is a copy of the file."""

import io
import os

ACCESS_DEFAULT, ACCESS_READ, ACCESS_WRITE, ACCESS_COPY = range(4)
PROT_READ, PROT_WRITE = 1, 2
MAP_SHARED, MAP_PRIVATE = 1, 2


class mmap(io.BytesIO):
    def __init__(
        self,
        fileno: int,
        length: int,
        flags: int = MAP_SHARED,
        prot: int = PROT_READ | PROT_WRITE,
        access: int = ACCESS_DEFAULT,
        offset: int = 0,
    ) -> None:
        if access != ACCESS_READ and prot != PROT_READ:
            raise OSError("the judge maps files only for reading")
        self._contents = os.pread(fileno, length or os.fstat(fileno).st_size - offset, offset)
        super().__init__(self._contents)

    def __len__(self) -> int:
        return len(self._contents)

    def __getitem__(self, index: int | slice) -> int | bytes:
        return self._contents[index]

    def __buffer__(self, flags: int) -> memoryview:
        return memoryview(self._contents)

    def find(self, wanted: bytes, start: int | None = None, end: int | None = None) -> int:
        return self._contents.find(wanted, self.tell() if start is None else start, end)

    def read_byte(self) -> int:
        return self.read(1)[0]

    size = __len__
