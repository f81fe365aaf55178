"""How the kernels are named and written."""

from svmviz.text import tr

KERNEL_FORMULAS = {
    "linear": "K(x, z) = x·z",
    "poly": "K(x, z) = (γ x·z + coef0)ᵈ",
    "rbf": "K(x, z) = exp(−γ‖x − z‖²)",
    "sigmoid": "K(x, z) = tanh(γ x·z + coef0)",
}


def kernel_names() -> dict[str, str]:
    return {"linear": tr("Linear"), "poly": tr("Poly"), "rbf": "RBF", "sigmoid": tr("Sigmoid")}
