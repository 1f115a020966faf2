"""The encoding of a text file, as chardet detects it."""

import re

WESTERN, _TURKISH = "cp1252", "cp1254"
ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16-le": "UTF-16",
    WESTERN: "Western (Windows)",
    "mac-roman": "Western (Mac)",
    "cp1250": "Central European",
    "cp1257": "Baltic",
    "cp1251": "Cyrillic",
    "koi8-r": "Cyrillic (KOI8)",
    "cp1253": "Greek",
    _TURKISH: "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp874": "Thai",
    "gb18030": "Chinese, simplified",
    "big5hkscs": "Chinese, traditional",
    "cp932": "Japanese",
    "euc_jis_2004": "Japanese (EUC)",
    "cp949": "Korean",
}
"""What spreadsheets and editors write, with a name for people."""

_OTHER_UNICODE = ("ascii", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
# A table has few words, so chardet's confidence in a right guess is often only 0.02 to 0.2.
_LEAST_CONFIDENCE, _CLEAR_LEAD = 0.02, 1.3


def possible_encodings(content: bytes) -> list[str]:
    """Return the encoding of the bytes or, where it is in doubt, several, the likeliest first."""
    import chardet  # the screens load without it

    guesses = chardet.detect_all(
        content,
        ignore_threshold=True,
        max_bytes=len(content) + 1,  # the first accent may be in the last row
        compat_names=False,
        include_encodings=[*ENCODINGS, *_OTHER_UNICODE],
    )
    scores = {each["encoding"] or WESTERN: each["confidence"] for each in guesses}
    best, best_score = next(iter(scores.items()))
    if len(scores) == 1:
        return [best]
    readings = {name: hash(content.decode(name, errors="replace")) for name in [*scores, WESTERN]}
    rivals = [name for name in scores if readings[name] != readings[best]]

    # Western is the default, and stands unless the best guess is ahead by more than noise.
    # chardet itself puts it before Turkish on a tie, although their letters differ.
    noise = 0.01 if best_score < 0.04 else 0.005
    western_score = scores.get(WESTERN, -1)
    is_western = readings[WESTERN] == readings[best] or best_score - western_score < noise
    is_western &= best_score >= _LEAST_CONFIDENCE or not re.search(rb"[\x80-\xff]{4}", content)
    turkish_differs = readings.get(_TURKISH, readings[WESTERN]) != readings[WESTERN]
    if is_western and not (turkish_differs and scores[_TURKISH] >= 0.99 * western_score):
        return [WESTERN]
    if not rivals or best_score >= max(_LEAST_CONFIDENCE, _CLEAR_LEAD * scores[rivals[0]]):
        return [best]
    return list(dict.fromkeys([best, *rivals[:2], WESTERN]))
