"""A screen is a value: a small JSON state, `act` for the next one, and `view` for what is shown.

All of it loads with NumPy and pydantic alone. A host hands each request to `dispatch.answer.answer`.
"""
