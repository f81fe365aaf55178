"""Time a 13 × 13 grid with 5 folds beside GridSearchCV, on one core, as a Markdown table.

python benchmarks/grid.py
"""

import time

import numpy as np
from sklearn.datasets import make_moons
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

import svmviz
from svmviz.solvers.warmup import warm_up

C, GAMMA = np.logspace(-2, 4, 13), np.logspace(-3, 3, 13)
SIZES = (200, 500)


def main() -> None:
    warm_up()
    print("| Points | GridSearchCV, s | svmviz, s | Speed-up | Largest difference, points |")
    print("|--:|--:|--:|--:|--:|")
    for m in SIZES:
        X, y = make_moons(m, noise=0.25, random_state=0)
        pipeline = make_pipeline(StandardScaler(), SVC())
        peer = GridSearchCV(pipeline, {"svc__C": C, "svc__gamma": GAMMA}, cv=5, refit=False)
        # Processor time, so that other work on the machine does not decide the ratio.
        start = time.process_time()
        wanted = peer.fit(X, y).cv_results_["mean_test_score"].reshape(len(C), len(GAMMA))
        middle = time.process_time()
        scores = svmviz.grid_search(X, y, C, GAMMA).scores
        theirs, ours = middle - start, time.process_time() - middle
        difference = m * np.abs(scores - wanted).max()
        print(f"| {m} | {theirs:.2f} | {ours:.2f} | {theirs / ours:.1f}× | {difference:.0f} |")


if __name__ == "__main__":
    main()
