# expect: RE
# shows: No module named 'numpy'
# shows: standard library
import numpy as np
