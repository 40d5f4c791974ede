"""Convert HuggingFaceTB/SmolLM2-135M-Instruct to an 8-bit GGUF file, without torch.

usage: smollm2_to_gguf.py MODEL_DIR OUT.gguf

MODEL_DIR holds config.json, tokenizer.json, tokenizer_config.json and
model.safetensors. For this model only: one BF16 shard, Llama layout, SmolLM BPE.
"""

# gguf and numpy are installed only where the conversion runs.
# mypy: disable-error-code="import-not-found"

import json
import struct
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TypeAlias

import gguf
import numpy as np
from numpy.typing import NDArray

Json: TypeAlias = dict[str, Any]
Tensor: TypeAlias = NDArray[np.float32]


def tensors(path: Path) -> Iterator[tuple[str, Tensor]]:
    """Yield each tensor of a BF16 safetensors file, with its name."""
    with path.open("rb") as file:
        (header_size,) = struct.unpack("<Q", file.read(8))
        header = json.loads(file.read(header_size))
        header.pop("__metadata__", None)
        for name, meta in header.items():
            if meta["dtype"] != "BF16":
                sys.exit(f"{name}: expected BF16, found {meta['dtype']}")
            start, end = meta["data_offsets"]
            file.seek(8 + header_size + start)
            bits = np.frombuffer(file.read(end - start), "<u2").astype(np.uint32) << 16
            yield name, bits.view(np.float32).reshape(meta["shape"])


def interleave(weights: Tensor, heads: int) -> Tensor:
    """Hugging Face pairs rotary rows (i, i + d/2); llama.cpp pairs (2i, 2i + 1)."""
    halves = weights.reshape(heads, 2, -1, weights.shape[1])
    return halves.swapaxes(1, 2).reshape(weights.shape)


def add_architecture(writer: gguf.GGUFWriter, config: Json) -> None:
    """Describe the network's shape."""
    heads = config["num_attention_heads"]
    writer.add_name("SmolLM2-135M-Instruct")
    writer.add_file_type(gguf.LlamaFileType.MOSTLY_Q8_0)
    writer.add_quantization_version(gguf.GGML_QUANT_VERSION)
    writer.add_vocab_size(config["vocab_size"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_head_count(heads)
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(float(config["rope_theta"]))
    writer.add_rope_dimension_count(config["hidden_size"] // heads)


def add_tokenizer(writer: gguf.GGUFWriter, config: Json, tokenizer: Json) -> None:
    """Copy the vocabulary, its merges and its special tokens."""
    added, model = tokenizer["added_tokens"], tokenizer["model"]
    by_id = {index: token for token, index in model["vocab"].items()}
    by_id.update({token["id"]: token["content"] for token in added})
    special = {token["id"] for token in added if token["special"]}
    ids = range(config["vocab_size"])
    control, normal = gguf.TokenType.CONTROL, gguf.TokenType.NORMAL
    merges = [m if isinstance(m, str) else " ".join(m) for m in model["merges"]]
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list([by_id[index] for index in ids])
    writer.add_token_types([control if index in special else normal for index in ids])
    writer.add_token_merges(merges)
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_pad_token_id(config["pad_token_id"])
    writer.add_add_bos_token(False)


def add_weights(writer: gguf.GGUFWriter, config: Json, path: Path) -> None:
    """Quantise the matrices; norms stay float32."""
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    kind = gguf.GGMLQuantizationType.Q8_0
    for name, data in tensors(path):
        if name.endswith("q_proj.weight"):
            data = interleave(data, config["num_attention_heads"])
        elif name.endswith("k_proj.weight"):
            data = interleave(data, config["num_key_value_heads"])
        target = names.get_name(name, try_suffixes=(".weight",))
        if target is None:
            sys.exit(f"{name}: not a tensor of a Llama model")
        if data.ndim == 1:
            writer.add_tensor(target, data)
        else:
            writer.add_tensor(target, gguf.quants.quantize(data, kind), raw_dtype=kind)


def convert(source: Path, out: Path) -> None:
    """Write the model in the folder `source` to the file `out`."""
    config, tokenizer, tokenizer_config = (
        json.loads((source / f"{name}.json").read_text("utf-8"))
        for name in ("config", "tokenizer", "tokenizer_config")
    )
    writer = gguf.GGUFWriter(out, "llama")
    add_architecture(writer, config)
    add_tokenizer(writer, config, tokenizer)
    writer.add_chat_template(tokenizer_config["chat_template"])
    add_weights(writer, config, source / "model.safetensors")
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    convert(Path(sys.argv[1]), Path(sys.argv[2]))
