"""What a student would write with scikit-learn alone: TRAIN NEW OUT."""

import sys

import pandas as pd
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.multioutput import ClassifierChain


def main(train: str, new: str, out: str) -> None:
    known, unseen = pd.read_csv(train), pd.read_csv(new)
    labels, words = known["emotions"].str.get_dummies(";"), TfidfVectorizer()
    chain = ClassifierChain(LogisticRegression(solver="liblinear"))
    chain.fit(words.fit_transform(known["comment"]), labels)
    predicted = chain.predict(words.transform(unseen["comment"]))
    pd.DataFrame(predicted.astype(int), columns=labels.columns).to_csv(out, index=False)


if __name__ == "__main__":
    main(*sys.argv[1:])
