"""Language models, through transformers. Only `network` and `vocabulary` import it."""
