"""A screen is a value: a small JSON state, `act` for the next one, and `view` for what is shown.

A host hands each request to `dispatch.answer.answer`. The screens that a static site has load with
NumPy and pydantic alone.
"""
