"""The data sets that ship with labeltrace."""
