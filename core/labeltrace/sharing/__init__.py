"""A view as data: scenario files, links, saved replays and exports."""
