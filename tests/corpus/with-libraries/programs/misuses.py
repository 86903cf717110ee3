# expect: RE
# shows: File "main.py", line 6
# shows: return width * height
from shapes.flat import area

print(area(*input().split()))
