# expect: RE
# shows: File "main.py", line 5
from shapes.flat import area

print(area(*input().split()))
