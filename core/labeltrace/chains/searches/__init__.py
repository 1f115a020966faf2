"""One file for each search. Each is a generator of events over a `Walk`."""
