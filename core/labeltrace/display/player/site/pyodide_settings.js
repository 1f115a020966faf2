// What the site's Python and the build's must have in common, or the bytecode would not fit.

export const SITE_PACKAGES = "/lib/python3.14/site-packages";

export const PYTHON_ENVIRONMENT = {
  PYTHONOPTIMIZE: "2", // bytecode without docstrings
  PYDANTIC_DISABLE_PLUGINS: "__all__", // looking for them is slow
};
