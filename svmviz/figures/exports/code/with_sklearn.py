"""Each task's SVM in scikit-learn. It defines `f`, `support` and, if needed, `predict`."""

import math

from svmviz.experiment.training import Training
from svmviz.figures.exports.code.cells import Cell
from svmviz.figures.exports.code.fits import Fit, cancelled, pieces
from svmviz.figures.exports.code.shared import kernel_arguments, preparation, scaled_with_others
from svmviz.text import tr

_TOO_LARGE = 1e5  # sums this large leave too few digits for an f near 1
_ESTIMATORS = {"regression": "SVR", "novelty": "OneClassSVM"}
_SCALERS = {"standardise": "", "centre": "with_std=False", "stretch": "with_mean=False"}
_IMPORTS = {
    "make_pipeline": "pipeline",
    "StandardScaler": "preprocessing",
    "FrozenEstimator": "frozen",
    "OneVsRestClassifier": "multiclass",
    "TransformedTargetRegressor": "compose",
    "SVC": "svm",
    "SVR": "svm",
    "OneClassSVM": "svm",
}
_SEVERAL = """\
predict, support = model.predict, {support}


def f(points):
    scores = model.decision_function(points)
    return {columns}
"""


def _settings(training: Training, fit: Fit, notes: list[str]) -> str:
    experiment, C = training.experiment, training.experiment.cost
    if experiment.task == "novelty":
        return f"nu={experiment.nu!r}"
    if experiment.task == "regression":
        return f"C={experiment.C!r}, epsilon={experiment.epsilon!r}"
    if C is None:
        largest = max(piece.weights.max() for piece in pieces(fit))
        C = max(1e6, 10.0 ** math.ceil(math.log10(100 * largest)))
        notes.append(
            tr(
                "SVC has no true hard margin. This C is far above every α of these points, so the "
                "optimum is the same. On points that cannot be separated, SVC would still answer."
            )
        )
    if experiment.is_two_class and experiment.balanced and experiment.cost:
        return f'C={C!r}, class_weight="balanced"'
    if not experiment.is_two_class and experiment.strategy == "ovo":
        return f'C={C!r}, decision_function_shape="ovo"'
    return f"C={C!r}"


def _several_classes(training: Training) -> list[str]:
    """One column of f for each SVM, signed as on the board."""
    two = len(set(training.experiment.points.classes)) == 2
    if training.experiment.strategy == "ovo":
        columns, support = "scores[:, None]" if two else "-scores", "svm.support_"
    else:
        columns = "np.column_stack([-scores, scores])" if two else "scores"
        support = "np.unique(np.hstack([one.support_ for one in svm.estimators_]))"
    return [_SEVERAL.format(support=support, columns=columns).rstrip()]


def _answers(training: Training) -> list[str]:
    experiment = training.experiment
    if experiment.task == "regression":
        fitted = "model.regressor_[-1]" if experiment.standardise else "svm"
        return [f"f, support = model.predict, {fitted}.support_"]
    if experiment.task == "novelty" or experiment.is_two_class:
        return ["f, support = model.decision_function, svm.support_"]
    return _several_classes(training)


def model(training: Training, fit: Fit) -> Cell:
    experiment, (prepare, notes) = training.experiment, preparation(training)
    name = _ESTIMATORS.get(experiment.task, "SVC")
    settings = f"{kernel_arguments(experiment.kernel_function)}, {_settings(training, fit, notes)}"
    if cancelled(training, fit) > _TOO_LARGE:
        notes.append(
            tr(
                "{name} keeps kernel values in single precision, which may be too few digits here. "
                "It can differ from the board, or stop early. Standardise, or lower C.",
                name=name,
            )
        )
    svm, whole = f"{name}({settings}, tol=1e-6, max_iter=10**7)", "svm"
    if experiment.task == "multi" and not experiment.is_two_class and experiment.strategy == "ovr":
        svm = f"OneVsRestClassifier({svm})"
    if prepare != "none":
        scaler = f"StandardScaler({_SCALERS[prepare]})"
        if scaled_with_others(training):
            scaler = f"FrozenEstimator({scaler}.fit(X_all))"
        whole = f"make_pipeline({scaler}, svm)"
    if experiment.task == "regression" and experiment.standardise:
        whole = f"TransformedTargetRegressor({whole}, transformer=StandardScaler())"
    arguments = "X" if experiment.task == "novelty" else "X, y"
    code = [f"svm = {svm}", f"model = {whole}.fit({arguments})", *_answers(training)]
    imports = [
        f"from sklearn.{module} import {used}"
        for used, module in _IMPORTS.items()
        if f"{used}(" in svm + whole
    ]
    return Cell(tr("The SVM"), notes, code, imports)
