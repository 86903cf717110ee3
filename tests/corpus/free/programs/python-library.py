# expect: AC
# like native
import argparse, array, asyncio, base64, bisect, calendar, cmath, collections, contextlib, copy, csv, dataclasses, datetime
import decimal, difflib, enum, fractions, functools, graphlib, hashlib, heapq, io, itertools, json, logging, math
import operator, pathlib, pickle, pprint, queue, random, re, statistics, string, struct, subprocess, tempfile
import textwrap, time, traceback, typing, unicodedata, unittest.mock, uuid, zlib

import _decimal

assert decimal.Decimal is _decimal.Decimal
decimal.getcontext().prec = 50
print(decimal.Decimal(2).sqrt(), decimal.Decimal("2.675").quantize(decimal.Decimal("0.01"), decimal.ROUND_HALF_UP))
print(fractions.Fraction(3, 4) + fractions.Fraction("1/6"), math.comb(60, 30), math.isqrt(10**40), pow(3, -1, 10**9 + 7))
print(0.1 + 0.2, 1e22, f"{math.pi:.12f} {10**15:,}", cmath.sqrt(-4), round(2.5), math.fsum([0.1] * 10))
print(heapq.nsmallest(3, [5, 1, 4, 2]), bisect.bisect([1, 2, 2, 3], 2), list(itertools.combinations("abc", 2)))
print(collections.Counter("mississippi").most_common(2), collections.deque(range(5), 3), functools.reduce(operator.mul, range(1, 22)))
print(re.findall(r"(\w+)@(\d+)", "a@1 bé@22"), string.ascii_lowercase[:3], textwrap.wrap("one two three", 8))
random.seed(7)
print(random.random(), random.randrange(10**30), random.sample(range(100), 3))
print(statistics.median([1, 5, 2, 8]), statistics.pvariance([1, 2, 3, 4]))
print(json.dumps(json.loads('{"a": [1, 2.5, null], "é": true}')), list(csv.reader(['a,"b,c"'])))
print(datetime.date(2024, 2, 28) + datetime.timedelta(2), datetime.datetime.strptime("1 Mar 2001", "%d %b %Y").weekday())
for name in ["md5", "sha1", "sha256", "sha512", "sha3_256", "blake2b"]:
    print(hashlib.new(name, b"judge").hexdigest()[:16])
print(base64.b64encode(struct.pack("<qd", -2, 0.5)), pickle.loads(pickle.dumps({1: (2.0, "x")})), "ß".upper(), "é".encode("cp1252"))
print(unicodedata.name("é"), "\N{GREEK SMALL LETTER PI}", list(graphlib.TopologicalSorter({2: [1], 3: [2]}).static_order()))


@dataclasses.dataclass(order=True)
class Point:
    x: int
    tags: typing.List[str] = dataclasses.field(default_factory=list)


Colour = enum.Enum("Colour", "RED GREEN")
print(sorted([Point(2), copy.deepcopy(Point(1, ["a"]))]), Colour(2))
parser = argparse.ArgumentParser()
parser.add_argument("--size", type=int, default=3)
print(parser.parse_args())
with tempfile.TemporaryDirectory() as folder:
    path = pathlib.Path(folder, "notes.txt")
    path.write_text("kept")
    print(path.read_text())
print(zlib.decompress(zlib.compress(b"ab" * 99))[:4], zlib.crc32(b"judge"), unittest.mock.Mock(return_value=4)())


async def later(delay):
    await asyncio.sleep(delay)
    print("after", delay)


async def both():
    await asyncio.gather(later(0.01), later(0))


asyncio.run(both())
started = time.perf_counter()
time.sleep(0.01)
print(time.perf_counter() - started >= 0.01)
