# expect: AC
from shapes.flat import area

print(area(*map(int, input().split())))
