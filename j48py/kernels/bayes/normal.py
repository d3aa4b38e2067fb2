"""The normal distribution, by the rational functions of Moshier's Cephes library, whose last bits are Weka's."""

import cython
from cython.cimports.libc.math import exp, fabs


def normal_below(z: float) -> float:
    x: float = z * 0.7071067811865476
    if fabs(x) < 0.7071067811865476:
        return 0.5 + 0.5 * _erf(x)
    tail: float = 0.5 * _erfc(fabs(x))
    return 1 - tail if x > 0 else tail


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _erf(x: float) -> float:
    """For |x| below 1."""
    s: float = x * x
    top: float = ((9.604973739870516 * s + 90.02601972038427) * s + 2232.005345946843) * s + 7003.325141128051
    top = top * s + 55592.30130103949
    bottom: float = ((s + 33.56171416475031) * s + 521.3579497801527) * s + 4594.323829709801
    bottom = (bottom * s + 22629.000061389095) * s + 49267.39426086359
    return x * top / bottom


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _erfc(x: float) -> float:
    """For x above 0."""
    if x < 1:
        return 1 - _erf(x)
    if x * x > 709.782712893384:
        return 0.0
    if x < 8:
        top: float = ((2.461969814735305e-10 * x + 0.5641895648310689) * x + 7.463210564422699) * x + 48.63719709856814
        top = ((top * x + 196.5208329560771) * x + 526.4451949954773) * x + 934.5285271719576
        top = (top * x + 1027.5518868951572) * x + 557.5353353693994
        bottom: float = ((x + 13.228195115474499) * x + 86.70721408859897) * x + 354.9377788878199
        bottom = ((bottom * x + 975.7085017432055) * x + 1823.9091668790973) * x + 2246.3376081871097
        bottom = (bottom * x + 1656.6630919416134) * x + 557.5353408177277
    else:
        top = ((0.5641895835477551 * x + 1.275366707599781) * x + 5.019050422511805) * x + 6.160210979930536
        top = (top * x + 7.4097426995044895) * x + 2.9788666537210022
        bottom = ((x + 2.2605286322011726) * x + 9.396035249380015) * x + 12.048953980809666
        bottom = ((bottom * x + 17.08144507475659) * x + 9.608968090632859) * x + 3.369076451000815
    return exp(-x * x) * top / bottom
