# expect: RE
# shows: exit code 3
raise SystemExit(3)
