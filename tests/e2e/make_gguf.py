"""Write a model from its makers' weights as a GGUF file for llama.cpp, with no PyTorch.

python -m tests.e2e.make_gguf {tiny,3b} OUT.gguf
"""

import json
import sys
from pathlib import Path

import gguf
import ml_dtypes
import numpy as np
from huggingface_hub import snapshot_download
from safetensors import deserialize

# Each model's repository, revision and way of splitting text.
MODELS = {
    "tiny": (
        "HuggingFaceTB/SmolLM2-135M-Instruct",
        "12fd25f77366fa6b3b4b768ec3050bf629380bac",
        "smollm",
    ),
    "3b": ("HuggingFaceTB/SmolLM3-3B", "main", "smaug-bpe"),
}


def read_json(path):
    return json.loads(path.read_bytes())


def describe(writer, folder, config):
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])

    tokenizer = read_json(folder / "tokenizer.json")
    added = {token["content"]: token for token in tokenizer["added_tokens"]}
    vocabulary = tokenizer["model"]["vocab"] | {text: token["id"] for text, token in added.items()}
    kinds = {
        text: gguf.TokenType.CONTROL if token["special"] else gguf.TokenType.USER_DEFINED
        for text, token in added.items()
    }
    tokens = sorted(vocabulary, key=vocabulary.get)
    writer.add_tokenizer_model("gpt2")
    writer.add_token_list(tokens)
    writer.add_token_types([kinds.get(token, gguf.TokenType.NORMAL) for token in tokens])
    merges = tokenizer["model"]["merges"]
    writer.add_token_merges([m if isinstance(m, str) else " ".join(m) for m in merges])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    template = read_json(folder / "tokenizer_config.json").get("chat_template")
    writer.add_chat_template(template or (folder / "chat_template.jinja").read_text("utf-8"))


def tensors(folder):
    for shard in sorted(folder.glob("*.safetensors")):
        yield from deserialize(shard.read_bytes())


def convert(model, path):
    repository, revision, splitting = MODELS[model]
    wanted = ["*.json", "*.jinja", "model*.safetensors"]
    folder = Path(snapshot_download(repository, revision=revision, allow_patterns=wanted))
    config = read_json(folder / "config.json")
    writer = gguf.GGUFWriter(path, config["model_type"])
    describe(writer, folder, config)
    writer.add_tokenizer_pre(splitting)
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    for name, tensor in tensors(folder):
        values = (
            np.frombuffer(tensor["data"], ml_dtypes.bfloat16)
            .astype(np.float32)
            .reshape(tensor["shape"])
        )
        if count := heads.get(name.split(".")[-2]):  # llama.cpp interleaves each head's two halves.
            values = (
                values.reshape(count, 2, -1, values.shape[1]).swapaxes(1, 2).reshape(values.shape)
            )
        kind = gguf.GGMLQuantizationType.Q8_0 if values.ndim == 2 else gguf.GGMLQuantizationType.F32
        writer.add_tensor(
            names.get_name(name, (".weight",)), gguf.quantize(values, kind), raw_dtype=kind
        )
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


if __name__ == "__main__":
    convert(sys.argv[1], partial := Path(f"{sys.argv[2]}.partial"))
    partial.replace(sys.argv[2])
