# expect: AC
# shows: [1, 2, 3] 2 ('a', 2) True
import os
from sortedcontainers import SortedDict, SortedList

numbers = SortedList([3, 1])
numbers.add(2)
print(list(numbers), numbers.bisect_left(3), SortedDict(b=1, a=2).peekitem(0), os.times().user < 1)
