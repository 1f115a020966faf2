"""Tables, charts and sentences about whole data sets."""
