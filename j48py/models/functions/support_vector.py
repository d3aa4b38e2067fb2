"""The kernel functions of SMO, as in Weka's supportVector package."""

from j48py.core.kinds import integer, real
from j48py.core.numbers import java_double
from j48py.core.options import OptionHandler, option, with_options
from j48py.core.registry import Registry
from j48py.kernels.rivals.gram import Formula
from j48py.models.base import NO_EFFECT


@with_options
class Kernel(OptionHandler):
    """How alike two rows are."""

    cache_size: int = option(250007, "-C", NO_EFFECT, integer(-1), role="inert")
    debug: bool = option(False, "-output-debug-info", NO_EFFECT, role="inert")

    @property
    def is_linear(self) -> bool:
        return False

    def _formula(self) -> Formula:
        raise NotImplementedError


@with_options
class PolyKernel(Kernel):
    """A power of the dot product."""

    exponent: float = option(1.0, "-E", "The power.", real())
    use_lower_order: bool = option(False, "-L", "Add 1 to the dot product first.")

    @property
    def is_linear(self) -> bool:
        return self.exponent == 1 and not self.use_lower_order

    def _formula(self) -> Formula:
        return Formula(-1, self.use_lower_order, self.exponent)

    def __str__(self) -> str:
        order, product = (" with lower order", "<x,y> + 1") if self.use_lower_order else ("", "<x,y>")
        if self.exponent == 1:
            return f"Linear Kernel{order}: K(x,y) = {product}"
        return f"Poly Kernel{order}: K(x,y) = {f'({product})' if order else product}^{java_double(self.exponent)}"


@with_options
class RBFKernel(Kernel):
    """A bell curve of the distance."""

    flag_order = "-C -G"

    gamma: float = option(0.01, "-G", "The factor of the squared distance.", real(0))

    def _formula(self) -> Formula:
        return Formula(self.gamma, 0, 1)

    def __str__(self) -> str:
        return f"RBF Kernel: K(x,y) = exp(-{java_double(self.gamma)}*(x-y)^2)"


KERNELS = Registry(
    "kernel",
    Kernel,
    {f"weka.classifiers.functions.supportVector.{name}": f"{__name__}:{name}" for name in ("PolyKernel", "RBFKernel")},
    {"Puk": "RBFKernel", "NormalizedPolyKernel": "PolyKernel"},
)
