"""The course as static files. `browser/` runs under Pyodide, and the rest builds the site."""
