"""The parts of the page \"Grade intervals\"."""
