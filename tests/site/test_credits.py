from collections import defaultdict

from labeltrace.site.credits import credits_page


def test_the_credits_name_the_sources_of_the_trees():
    page = credits_page(defaultdict(dict))
    assert all(name in page for name in ("von Platen", "del Coz", "DistilGPT2", "FLAN-T5"))
