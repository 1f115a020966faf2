"""Models with random weights and 40 tokens, so that a wide beam meets the end token."""

import torch
import transformers
from tokenizers import Tokenizer, models, pre_tokenizers

END = 1
WORDS = ["<pad>", "</s>", "<s>", *"abcdefghijklmnopqrstuvwxyzABCDEFGHIJK"]
_TOKENS = {"vocab_size": len(WORDS), "pad_token_id": 0, "eos_token_id": END, "bos_token_id": 2}
_LAYERS = {"hidden_size": 16, "num_hidden_layers": 2, "initializer_range": 0.5}
_ATTENTION = {**_LAYERS, "intermediate_size": 16, "num_attention_heads": 4}
_KINDS = {
    "gpt2": {**_LAYERS, "n_head": 2, "n_positions": 32},
    "mistral": {**_ATTENTION, "num_key_value_heads": 2, "sliding_window": 3},
    "mamba": _LAYERS,  # it has no keys and values to reuse
    "t5": {"d_model": 16, "d_kv": 4, "d_ff": 16, "num_layers": 2, "decoder_start_token_id": 0},
    "bart": {
        **dict.fromkeys(["d_model", "encoder_ffn_dim", "decoder_ffn_dim"], 16),
        **dict.fromkeys(["encoder_layers", "decoder_layers"], 2),
        "init_std": 0.5,
        "forced_eos_token_id": END,
    },
}
KINDS = list(_KINDS)


def save_tiny_model(kind, folder):
    torch.manual_seed(0)
    config = transformers.AutoConfig.for_model(kind, **_TOKENS, **_KINDS[kind])
    is_pair = config.is_encoder_decoder
    loader = transformers.AutoModelForSeq2SeqLM if is_pair else transformers.AutoModelForCausalLM
    model = loader.from_config(config)
    if kind == "bart":
        model.generation_config.forced_bos_token_id = 2
    model.save_pretrained(folder)
    tokenizer = Tokenizer(models.WordLevel({word: at for at, word in enumerate(WORDS)}, "<pad>"))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    transformers.PreTrainedTokenizerFast(tokenizer_object=tokenizer).save_pretrained(folder)
    return folder
