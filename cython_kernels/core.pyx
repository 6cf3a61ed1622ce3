# cython: language_level=3, cdivision=True, boundscheck=False, wraparound=False, auto_pickle=False
"""The kernels: fields, groups, Miller loops and final powers on machine words.

Elements cross the boundary as ``bytes``. Nothing here knows Sage.
"""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.stdlib cimport free, malloc
from libc.string cimport memcmp, memcpy, memset

from arithmetic cimport *

import os
from array import array

include "memory.pxi"
include "collector.pxi"

include "fields/fields.pxi"
include "fields/extensions.pxi"
include "fields/plans.pxi"
include "fields/maps.pxi"
include "fields/polynomials.pxi"

include "groups/groups.pxi"
include "groups/orbits.pxi"
include "groups/units.pxi"
include "groups/weierstrass.pxi"
include "groups/short_curve.pxi"
include "groups/supersingular.pxi"
include "groups/jacobians.pxi"

include "loops/final_power.pxi"
include "loops/pairing.pxi"
include "loops/affine.pxi"
include "loops/refinements.pxi"
include "loops/lines.pxi"
include "loops/exact.pxi"
include "loops/scott.pxi"
include "loops/eta_binary.pxi"
include "loops/eta_ternary.pxi"
include "loops/hyperelliptic.pxi"
include "loops/eta_genus2.pxi"
