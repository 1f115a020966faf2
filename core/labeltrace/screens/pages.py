"""The pages' titles, by their paths."""

COURSE_PAGES = {
    "": "Search trees",
    "grade_intervals": "Grade intervals",
    "lessons": "Lessons",
    "practice": "Practice",
}
"""Those that a static site has too."""
APP_PAGES = COURSE_PAGES | {
    "your_data": "Your data",
    "experiments": "Experiments",
    "homework": "Homework",
}
CLASSROOM_PAGES = APP_PAGES | {"join": "App's QR code"}
